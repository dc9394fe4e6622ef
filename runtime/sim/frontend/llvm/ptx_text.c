#include "sim/frontend/llvm/ptx_text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "core/core.h"

static void skip_space(const char **at)
{
    for (;;) {
        *at += strspn(*at, " \t\r\n");
        if (kb_starts_with(*at, "//"))
            *at += strcspn(*at, "\n");
        else if (kb_starts_with(*at, "/*") && strstr(*at, "*/"))
            *at = strstr(*at, "*/") + 2;
        else
            return;
    }
}

static bool take(const char **at, char mark)
{
    skip_space(at);
    bool is_there = **at == mark;
    *at += is_there;
    return is_there;
}

static bool read_name(const char **at, ptx_name name)
{
    skip_space(at);
    size_t length = 0;
    for (const char *c = *at; !isdigit((unsigned char)**at); c = *at + length) {
        if (kb_starts_with(c, "::"))
            length += 2;
        else if (isalnum((unsigned char)*c) || (*c && strchr("_.%$", *c)))
            length++;
        else
            break;
    }
    snprintf(name, sizeof(ptx_name), "%.*s", (int)length, *at);
    *at += length;
    return length > 0 && length < sizeof(ptx_name);
}

static bool read_number(const char **at, ptx_operand *out)
{
    bool is_negative = take(at, '-');
    skip_space(at);
    const char *start = *at;
    if (!isdigit((unsigned char)*start))
        return false;
    char *end = NULL;
    out->is_bits = start[0] == '0' && start[1] && strchr("fFdD", start[1]);
    bool is_binary = start[0] == '0' && tolower(start[1]) == 'b';
    out->number = out->is_bits || is_binary ? strtoull(start + 2, &end, is_binary ? 2 : 16)
                                            : strtoull(start, &end, 0);
    out->is_real = *end == '.' || tolower(*end) == 'e';
    if (out->is_real)
        out->real = strtod(start, &end) * (is_negative ? -1 : 1);
    out->number = is_negative ? -out->number : out->number;
    *at = end + (*end == 'U');
    return !(is_negative && out->is_bits);
}

static bool read_operand(const char **at, ptx_statement *s)
{
    if (s->operand_count + 2 == PTX_MAX_OPERANDS) /* which leaves room for an order and a scope */
        return false;
    ptx_operand *out = &s->operands[s->operand_count++];
    if (take(at, '['))
        return read_name(at, out->name) &&
               (!take(at, '+') || read_name(at, out->offset_name) || read_number(at, out)) &&
               take(at, ']');
    out->is_negated = take(at, '!');
    if (!read_name(at, out->name))
        return read_number(at, out);
    return s->kind != PTX_REGISTERS || !take(at, '<') || (read_number(at, out) && take(at, '>'));
}

static bool read_list(const char **at, ptx_statement *s)
{
    do
        if (!read_operand(at, s))
            return false;
    while (take(at, ','));
    return true;
}

static bool read_operands(const char **at, ptx_statement *s, kb_text *shape)
{
    do {
        unsigned first = s->operand_count;
        if (take(at, '{') ? !read_list(at, s) || !take(at, '}') : !read_operand(at, s))
            return false;
        if (s->operand_count > first + 1 && kb_starts_with(s->name, "mov."))
            kb_text_printf(shape, first == 0 ? "{%u}=" : "={%u}", s->operand_count - first);
        if (take(at, '|')) {
            kb_text_printf(shape, "|");
            if (!read_operand(at, s))
                return false;
        }
    } while (take(at, ','));
    return true;
}

static bool is_one_of(const char *word, const char *words)
{
    return kb_token_is(&(kb_token){(char *)word, strlen(word)}, words);
}

static int index_in(const char *word, const char *const *words, int count, int otherwise)
{
    for (int i = 0; i < count; i++)
        if (is_one_of(word, words[i]))
            return i;
    return otherwise;
}

/* Without a fourth operand it reads as much as it writes. One that the statement declared may be a
 * predicate, which means something else, so that form gets no function. */
static void complete_copy(ptx_statement *s)
{
    if (s->operand_count == 3)
        s->operands[s->operand_count++] = s->operands[2];
    else if (s->operands[3].name[0] && s->operands[3].name[0] != '$')
        s->operand_count = 0;
}

static void normalise_name(ptx_statement *s, const char *shape)
{
    static const char *const orders[] = {"relaxed", "", "acquire", "release", "acq_rel", "sc"};
    static const char *const scopes[] = {"", "cta", "cluster", "gpu gl", "sys"};
    enum { UNSAID = -1, RELAXED = 0, ACQUIRE_RELEASE = 4, GPU = 3 };
    char *rest = s->name;
    const char *opcode = strsep(&rest, ".");
    bool is_fence = is_one_of(opcode, "fence membar"), is_atomic = is_one_of(opcode, "atom red");
    bool is_access = is_fence || is_atomic || is_one_of(opcode, "ld st prefetch cp");
    int order = UNSAID, scope = UNSAID;
    kb_text name = {0};
    kb_text_printf(&name, "%s", strcmp(opcode, "barrier") == 0 ? "bar" : opcode);
    for (const char *word; (word = strsep(&rest, "."));) {
        bool is_hint = is_one_of(word, "global weak nc ca cg cs lu cv wb wt L1 L2") ||
                       kb_starts_with(word, "L1::") || kb_starts_with(word, "L2::");
        int its_order = index_in(word, orders, KB_COUNT(orders), UNSAID);
        int its_scope = index_in(word, scopes, KB_COUNT(scopes), UNSAID);
        if (is_access && (its_order != UNSAID || its_scope != UNSAID)) {
            order = KB_MAX(order, its_order);
            scope = KB_MAX(scope, its_scope);
        } else if (!(is_access && is_hint) && !is_one_of(word, "aligned uni cta")) {
            kb_text_printf(&name, ".%s", strcmp(word, "shared::cta") == 0 ? "shared" : word);
        } else if (strcmp(opcode, "vote") == 0) {
            kb_text_printf(&name, ".%s", word);
        }
    }
    if (is_fence || is_atomic || order != UNSAID) {
        s->operands[s->operand_count++].number = (uint64_t)(order != UNSAID ? order
                                                            : is_fence      ? ACQUIRE_RELEASE
                                                                            : RELAXED);
        s->operands[s->operand_count++].number = (uint64_t)(scope != UNSAID ? scope : GPU);
        kb_text_printf(&name, "%s", is_fence || is_atomic ? "" : ".ordered");
    }
    /* Of the barriers, only the whole block's has a function, which takes no number. */
    if (kb_starts_with(name.data, "bar.sync") && s->operand_count == 1 && !s->operands[0].name[0] &&
        s->operands[0].number == 0)
        s->operand_count = 0;
    if (strcmp(name.data, "cp.async.shared") == 0)
        complete_copy(s);
    snprintf(s->name, sizeof s->name, "%s%s", name.data, shape);
    kb_text_free(&name);
}

static bool read_statement(const char **at, ptx_statement *s)
{
    if (take(at, '@')) {
        s->guard.is_negated = take(at, '!');
        if (!read_name(at, s->guard.name))
            return false;
    }
    if (!read_name(at, s->name))
        return false;
    if (take(at, ':')) {
        s->kind = PTX_LABEL;
        return true;
    }
    if (kb_starts_with(s->name, ".reg")) {
        s->kind = PTX_REGISTERS;
        return (s->name[strlen(".reg")] || read_name(at, s->name)) && read_list(at, s) &&
               take(at, ';');
    }
    kb_text shape = {0};
    bool is_read = take(at, ';') || (read_operands(at, s, &shape) && take(at, ';'));
    normalise_name(s, kb_text_string(&shape));
    kb_text_free(&shape);
    return is_read;
}

bool ptx_read_statement(const char **text, ptx_statement *out)
{
    while (take(text, '{') || take(text, '}') || take(text, ';'))
        continue;
    if (!**text)
        return false;
    *out = (ptx_statement){0};
    snprintf(out->shown, sizeof out->shown, "%.*s", (int)strcspn(*text, ";\n"), *text);
    for (char *c = out->shown; (c = strchr(c, '$'));)
        *c = '%';
    if (!read_statement(text, out))
        out->kind = PTX_UNREADABLE;
    return true;
}
