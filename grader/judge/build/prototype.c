/* The host function's C prototype, from exercise.ini: how each argument is passed, and the code
 * that calls it. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/base.h"
#include "judge/build/build.h"

static bool is_word_char(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static bool has_word(const char *type, const char *word)
{
    for (const char *at = type; (at = strstr(at, word)); at++)
        if ((at == type || !is_word_char(at[-1])) && !is_word_char(at[strlen(word)]))
            return true;
    return false;
}

static bool is_number(const char *type)
{
    static const char *const words[] = {
        "int",     "unsigned", "long",     "short",     "char",        "bool",
        "float",   "double",   "size_t",   "int32_t",   "int64_t",     "enum",
        "uint8_t", "uint32_t", "uint64_t", "kb_status", "kb_language", "kb_device_type",
    };
    for (size_t i = 0; i < KB_COUNT(words); i++)
        if (has_word(type, words[i]))
            return !strchr(type, '*');
    return false;
}

static param_passing passing_of(const char *type)
{
    if (has_word(type, "kb_device"))
        return PASS_DEVICE;
    if (has_word(type, "kb_kernel"))
        return PASS_KERNEL;
    if (has_word(type, "kb_buffer"))
        return PASS_BUFFER;
    return is_number(type) ? PASS_NUMBER : PASS_MEMORY;
}

/* Splits "TYPE NAME" or "TYPE NAME[N]". */
static kb_status parse_declaration(const char *start, const char *end, prototype_param *out)
{
    start += strspn(start, " ");
    const char *bracket = memchr(start, '[', (size_t)(end - start));
    end = bracket ? bracket : end;
    while (end > start && end[-1] == ' ')
        end--;
    const char *name = end;
    while (name > start && is_word_char(name[-1]))
        name--;
    if (name == start || name == end || (size_t)(name - start) + 2 > sizeof out->type ||
        (size_t)(end - name) >= sizeof out->name)
        return kb_fail(KB_INVALID, "expected a type and a name in \"%.*s\"", (int)(end - start),
                       start);
    snprintf(out->name, sizeof out->name, "%.*s", (int)(end - name), name);
    snprintf(out->type, sizeof out->type, "%.*s%s", (int)(name - start), start, bracket ? "*" : "");
    out->passing = passing_of(out->type);
    out->by_value = !strchr(out->type, '*') && out->passing == PASS_MEMORY;
    return KB_OK;
}

static return_kind return_kind_of(const char *type)
{
    if (is_number(type))
        return has_word(type, "kb_status") ? RETURNS_STATUS : RETURNS_NUMBER;
    return has_word(type, "void") && !strchr(type, '*') ? RETURNS_NOTHING : RETURNS_BYTES;
}

kb_status prototype_parse(const char *text, prototype *out)
{
    *out = (prototype){.text = text};
    const char *open = strchr(text, '(');
    const char *close = open ? strchr(open, ')') : NULL;
    if (!close || close[1])
        return kb_fail(KB_INVALID, "\"%s\" is not a prototype like int f(int n)", text);
    KB_TRY(parse_declaration(text, open, &out->function));
    const char *type = out->function.type;
    out->returns = return_kind_of(type);
    out->return_element = has_word(type, "float")    ? KB_F32
                          : has_word(type, "double") ? KB_F64
                                                     : KB_I64;
    if (strcmp(open, "(void)") == 0)
        return KB_OK;
    for (const char *start = open + 1; start <= close;) {
        const char *end = start + strcspn(start, ",)");
        if (out->count == PROTOTYPE_MAX_PARAMS)
            return kb_fail(KB_INVALID, "a host function has at most %d parameters",
                           PROTOTYPE_MAX_PARAMS);
        KB_TRY(parse_declaration(start, end, &out->params[out->count++]));
        start = end + 1;
    }
    return KB_OK;
}

static void write_arguments(const prototype *p, kb_text *out)
{
    for (size_t i = 0; i < p->count; i++) {
        const prototype_param *param = &p->params[i];
        kb_text_printf(out, "%s", i ? ", " : "");
        if (param->passing == PASS_NUMBER)
            kb_text_printf(out, "(%s)kb_numbers[%zu]", param->type, i);
        else if (param->by_value)
            kb_text_printf(out, "*(%s *)kb_pointers[%zu]", param->type, i);
        else
            kb_text_printf(out, "kb_pointers[%zu]", i);
    }
}

void prototype_write_caller(const prototype *p, const char *host_file, kb_text *out)
{
    const prototype_param *function = &p->function;
    kb_text_printf(out,
                   "#include \"%s\"\n#include \"kb.h\"\n#line 1 \"" PROTOTYPE_CALLER_FILE "\"\n"
                   "#pragma GCC diagnostic ignored \"-Wunused-parameter\"\n"
                   "typedef %s kb_wanted(",
                   host_file, function->type);
    for (size_t i = 0; i < p->count; i++)
        kb_text_printf(out, "%s%s", i ? ", " : "", p->params[i].type);
    kb_text_printf(out,
                   "%s);\n_Static_assert(__builtin_types_compatible_p(__typeof__(%s), kb_wanted), "
                   "\"\");\nvoid kb_host_call(void *const *kb_pointers, const double *kb_numbers, "
                   "void *kb_returned, double *kb_number)\n{\n",
                   p->count ? "" : "void", function->name);
    if (p->returns != RETURNS_NOTHING)
        kb_text_printf(out, "%s kb_result = ", function->type);
    kb_text_printf(out, "%s(", function->name);
    write_arguments(p, out);
    kb_text_printf(out, ");\n");
    if (p->returns != RETURNS_NOTHING)
        kb_text_printf(out,
                       "_Static_assert(sizeof kb_result <= %d, \"\");\n"
                       "__builtin_memcpy(kb_returned, &kb_result, sizeof kb_result);\n",
                       PROTOTYPE_MAX_RETURN);
    if (p->returns == RETURNS_STATUS || p->returns == RETURNS_NUMBER)
        kb_text_printf(out, "*kb_number = (double)kb_result;\n");
    kb_text_printf(out, "}\n");
}
