#include "mutants.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"

typedef struct {
    const char *source;
    char *code; /* the source, with comments, strings and directives blanked */
    mutant *mutants;
    size_t count;
} mutator;

static bool starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static char *blank_all_but_code(const char *source)
{
    char *code = kb_strdup(source);
    for (char *at = code; *at; at++) {
        const char *closer = starts(at, "/*")                 ? "*/"
                             : starts(at, "//") || *at == '#' ? "\n"
                             : *at == '"'                     ? "\""
                                                              : NULL;
        char *end = closer ? strstr(at + 1, closer) : NULL;
        if (end)
            memset(at, ' ', (size_t)(end - at) + strlen(closer));
    }
    return code;
}

/* Takes `name` and `replacement`. */
static void add(mutator *m, char *name, size_t start, size_t end, char *replacement)
{
    size_t earlier = 0;
    for (size_t i = 0; i < m->count; i++) {
        const char *other = m->mutants[i].name;
        earlier +=
            starts(other, name) && (!other[strlen(name)] || starts(other + strlen(name), " #"));
    }
    *KB_PUSH(m->mutants, m->count) = (mutant){
        .name = earlier ? kb_format("%s #%zu", name, earlier + 1) : kb_strdup(name),
        .text = kb_format("%.*s%s%s", (int)start, m->source, replacement, m->source + end),
    };
    free(replacement);
    free(name);
}

static bool ends_operand(const char *at)
{
    return strchr(";,?:{}", *at) || starts(at, "&&") || starts(at, "||") ||
           (*at == '=' && at[1] == ' ') || starts(at, "return ");
}

/* Walks from a comparison to the first character outside its operand, in either direction. */
static size_t operand_edge(const char *code, size_t from, int step)
{
    size_t at = from;
    for (int depth = 0; at > 0 && code[at]; at += step) {
        depth +=
            step * ((code[at] == '(' || code[at] == '[') - (code[at] == ')' || code[at] == ']'));
        if (depth < 0 || (depth == 0 && ends_operand(code + at)))
            break;
    }
    return at;
}

static bool is_in_loop_header(const char *code, size_t at)
{
    for (int depth = 0; at > 0 && code[at] != '{' && code[at] != '}'; at--) {
        depth += (code[at] == ')') - (code[at] == '(');
        if (depth < 0 && ((at >= 4 && starts(code + at - 4, "for (")) ||
                          (at >= 6 && starts(code + at - 6, "while ("))))
            return true;
        depth = KB_MAX(depth, 0);
    }
    return false;
}

/* Whether the condition leads to a return, so that deleting the guard makes it false. */
static bool guards_an_exit(const char *code, size_t at)
{
    at += strcspn(code + at, ");");
    at += strspn(code + at, ") \n{");
    return starts(code + at, "return") || starts(code + at, "continue") ||
           starts(code + at, "break");
}

static void mutate_comparison(mutator *m, size_t at, size_t length)
{
    const char *code = m->code;
    size_t start = operand_edge(code, at - 1, -1), end = operand_edge(code, at + length, 1);
    start += starts(code + start, "return ") ? strlen("return") : strchr("&|", code[start]) ? 2 : 1;
    start += strspn(code + start, " \n");
    while (code[end - 1] == ' ' || code[end - 1] == '\n')
        end--;
    char *old = kb_format("%.*s", (int)(end - start), code + start);
    if (!is_in_loop_header(code, at)) {
        const char *always = guards_an_exit(code, end) ? "false" : "true";
        add(m, kb_format("%s => %s", old, always), start, end, kb_strdup(always));
    }
    for (const char *sign = "+-"; *sign && strchr("<>", code[at + 1]); sign++)
        add(m, kb_format("%s => %s %c 1", old, old, *sign), at + length, end,
            kb_format("(%.*s) %c 1", (int)(end - at - length), code + at + length, *sign));
    free(old);
}

size_t mutants_of(const char *source, mutant **out)
{
    static const char *const barriers[] = {" barrier(", " __syncthreads(", " __syncwarp("};
    static const char *const comparisons[] = {" < ", " <= ", " > ", " >= ", " == ", " != "};
    mutator m = {.source = source, .code = blank_all_but_code(source)};
    for (size_t at = 1; m.code[at - 1] && m.code[at]; at++) {
        for (size_t i = 0; i < KB_COUNT(barriers); i++)
            if (starts(m.code + at, barriers[i]))
                add(&m, kb_strdup("barrier => nothing"), at, at + strcspn(m.code + at, ";"),
                    kb_strdup(""));
        for (size_t i = 0; i < KB_COUNT(comparisons); i++)
            if (starts(m.code + at, comparisons[i]))
                mutate_comparison(&m, at, strlen(comparisons[i]));
    }
    free(m.code);
    *out = m.mutants;
    return m.count;
}

void mutants_free(mutant *all, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        free(all[i].name);
        free(all[i].text);
    }
    free(all);
}
