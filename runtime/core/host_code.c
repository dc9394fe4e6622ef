/* Tells a CUDA source's host code from its device code. The source is split into declarations.
 * Those with a device's qualifier are kept, and then whatever declares a name that they use. */
#include <ctype.h>
#include <string.h>

#include "base/base.h"
#include "core/cuda_text.h"

#define QUALIFIERS "__global__ __device__ __shared__ __constant__ __managed__"
#define ATTRIBUTES "__align__ alignas __attribute__ __declspec decltype __launch_bounds__ noexcept"

/* Deeper classes are kept whole. After that many rounds, all that device code may use is kept. */
enum { MAX_NESTING = 8, MAX_ROUNDS = 64 };

typedef struct {
    const kb_token *first, *end;
    const kb_token *body; /* its first brace, or its end */
    bool is_function, is_type, is_constant, is_qualified, is_macro, is_kept;
} declaration;

typedef struct {
    declaration *declarations;
    size_t count;
    kb_map qualifying; /* macros that give a device's qualifier */
    kb_map used;       /* names in what is kept */
    bool has_changed;
} splitter;

/* Two names with one key only cause more to be kept. */
static uint64_t key_of(const kb_token *name)
{
    uint64_t key = 0;
    for (size_t i = 0; i < name->length; i++)
        key = key * 131 + (unsigned char)name->start[i];
    return key << 1 | 1;
}

static bool qualifies(const splitter *s, const kb_token *t)
{
    return kb_token_is(t, QUALIFIERS) || kb_map_get(&s->qualifying, key_of(t));
}

/* From an opening bracket to its partner; any other token stays. */
static const kb_token *to_partner(const kb_token *t, const kb_token *end)
{
    for (size_t depth = 0; t + 1 < end; t++) {
        depth += kb_token_is(t, "( [ {");
        depth -= depth > 0 && kb_token_is(t, ") ] }");
        if (depth == 0)
            break;
    }
    return t;
}

static const kb_token *after_template_head(const kb_token *t, const kb_token *end)
{
    if (t + 1 >= end || !kb_token_is(t, "template") || !kb_token_is(t + 1, "<"))
        return t;
    size_t depth = 0;
    for (t++; t + 1 < end; t = to_partner(t, end) + 1) {
        depth += kb_token_is(t, "<");
        if (kb_token_is(t, ">") && --depth == 0)
            return t + 1;
    }
    return t;
}

static declaration read_declaration(const splitter *s, const kb_token *first, const kb_token *end)
{
    declaration d = {.first = first};
    bool has_value = false, is_operator = false;
    const kb_token *t = after_template_head(first, end);
    for (; t < end && !kb_token_is(t, "; }"); t = to_partner(t, end) + 1) {
        d.is_qualified |= qualifies(s, t);
        d.is_type |= kb_token_is(t, "struct class union enum typedef using namespace concept");
        d.is_constant |=
            kb_token_is(t, "constexpr consteval") || (kb_token_is(t, "const") && !d.is_function);
        is_operator |= kb_token_is(t, "operator");
        has_value |= kb_token_is(t, "=") && (!is_operator || d.is_function);
        d.is_function |= kb_token_is(t, "(") && !has_value && !d.body && t > first &&
                         !kb_token_is(t - 1, ATTRIBUTES);
        if (!kb_token_is(t, "{"))
            continue;
        d.body = d.body ? d.body : t;
        const kb_token *close = to_partner(t, end);
        if (!has_value && (d.is_function || !d.is_type) && !kb_token_is(close + 1, ", { ; catch")) {
            d.is_function = true;
            t = close;
            break;
        }
    }
    d.end = KB_MIN(t + 1, end);
    d.body = d.body ? d.body : d.end;
    return d;
}

/* Past `namespace a::b {` or `extern "C" {`, whose contents count as the file's; else NULL. */
static const kb_token *after_scope_head(const kb_token *t)
{
    t += kb_token_is(t, "inline");
    if (kb_token_is(t, "extern") && *t[1].start == '"')
        t += 2;
    else if (kb_token_is(t, "namespace"))
        while (kb_token_is_name(t) || kb_token_is(t, ":"))
            t++;
    else
        return NULL;
    return kb_token_is(t, "{") ? t + 1 : NULL;
}

static void read_code(splitter *s, const kb_token *t, const kb_token *end)
{
    while (t < end) {
        const kb_token *inside = kb_token_is(t, "}") ? t + 1 : after_scope_head(t);
        if (!inside)
            *KB_PUSH(s->declarations, s->count) = read_declaration(s, t, end);
        t = inside ? inside : s->declarations[s->count - 1].end;
    }
}

static void read_macros(splitter *s, const kb_token *tokens, size_t count)
{
    for (const kb_token *t = tokens; t + 2 < tokens + count; t++) {
        if (!t->directive || !kb_token_is(t, "#") || !kb_token_is(t + 1, "define"))
            continue;
        const kb_token *name = t + 2, *end = name;
        for (; end->directive == t->directive; end++)
            if (qualifies(s, end))
                kb_map_put(&s->qualifying, key_of(name), 1);
        *KB_PUSH(s->declarations, s->count) = (declaration){name, end, .is_macro = true};
        t = end - 1;
    }
}

static bool head_has(const declaration *d, const char *words)
{
    for (const kb_token *t = d->first; t < d->body; t = to_partner(t, d->body) + 1)
        if (kb_token_is(t, words))
            return true;
    return false;
}

/* Like HOST_DEVICE, which a header that we do not read may define. */
static bool looks_like_macro(const kb_token *t)
{
    for (size_t i = 0; i < t->length; i++)
        if (islower((unsigned char)t->start[i]))
            return false;
    return t->length > 1 && kb_token_is_name(t);
}

static bool is_the_hosts(const declaration *d)
{
    if (d->is_qualified || d->is_macro || head_has(d, "constexpr consteval default delete") ||
        looks_like_macro(after_template_head(d->first, d->end)))
        return false;
    if (d->is_function && d->body < d->end)
        return true;
    return !d->is_constant && !d->is_type;
}

static bool declares_used_name(const splitter *s, const declaration *d)
{
    if (d->is_macro)
        return kb_map_get(&s->used, key_of(d->first));
    /* An operator has no name to look for, nor has a using-directive, of which std::chrono's and
     * the like are the host's. */
    if (head_has(d, "operator") || (head_has(d, "using") && head_has(d, "namespace")))
        return !head_has(d, "std") || !head_has(d, ":") || !head_has(d, "namespace");
    bool has_names_within = head_has(d, "enum") || (head_has(d, "typedef") && d->is_function);
    bool is_in_value = false;
    for (const kb_token *t = after_template_head(d->first, d->end); t + 1 < d->end; t++) {
        is_in_value = kb_token_is(t, "=") || (is_in_value && !kb_token_is(t, ","));
        bool is_name = kb_token_is_name(t) && !kb_token_is(t, "std const float double int char") &&
                       kb_token_is(t + 1, "= ; , ( ) [ { } : < final");
        if (is_name && !is_in_value && kb_map_get(&s->used, key_of(t)))
            return true;
        t = has_names_within ? t : to_partner(t, d->end);
    }
    return false;
}

static void blank(splitter *s, const declaration *d)
{
    for (const kb_token *t = d->first; t < d->end; t++)
        kb_token_blank(t);
    s->has_changed = true;
}

static void blank_host_methods(splitter *s, const declaration *type, unsigned nesting)
{
    if (!type->is_type || type->is_function || type->body == type->end || nesting == MAX_NESTING)
        return;
    const kb_token *end = to_partner(type->body, type->end);
    for (const kb_token *t = type->body + 1; t < end;) {
        if (kb_token_is(t, "public protected private")) {
            t += 2;
            continue;
        }
        declaration member = read_declaration(s, t, end);
        if (member.is_function && member.body < member.end && is_the_hosts(&member))
            blank(s, &member);
        else
            blank_host_methods(s, &member, nesting + 1);
        t = member.end;
    }
}

static void keep(splitter *s, declaration *d)
{
    d->is_kept = true;
    blank_host_methods(s, d, 0);
    for (const kb_token *t = d->first; t < d->end; t++)
        if (kb_token_is_name(t))
            kb_map_put(&s->used, key_of(t), 1);
}

/* From the end, since a name is declared before its use. */
static void keep_device_code(splitter *s)
{
    bool has_grown = true;
    for (unsigned round = 1; has_grown; round++) {
        has_grown = false;
        for (size_t i = s->count; i-- > 0;) {
            declaration *d = &s->declarations[i];
            if (d->is_kept || is_the_hosts(d))
                continue;
            if (d->is_qualified || round == MAX_ROUNDS || declares_used_name(s, d)) {
                keep(s, d);
                has_grown = true;
            }
        }
    }
}

bool kb_cuda_blank_host_code(char *text)
{
    size_t count = 0, code_count = 0;
    kb_token *tokens = kb_tokens_of(text, &count), *code = kb_alloc(count + 1, sizeof *code);
    for (size_t i = 0; i < count; i++)
        if (!tokens[i].directive)
            code[code_count++] = tokens[i];
    code[code_count] = tokens[count];

    splitter s = {0};
    read_macros(&s, tokens, count);
    read_code(&s, code, code + code_count);
    keep_device_code(&s);
    for (size_t i = 0; i < s.count; i++)
        if (!s.declarations[i].is_kept && !s.declarations[i].is_macro)
            blank(&s, &s.declarations[i]);

    kb_map_free(&s.used);
    kb_map_free(&s.qualifying);
    free(s.declarations);
    free(code);
    free(tokens);
    return s.has_changed;
}
