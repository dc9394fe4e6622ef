/* Finds a kernel and its parameters in PTX. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "backends/cuda/compiler.h"
#include "base/base.h"

typedef struct {
    char *symbol;
    char *name;             /* as the source would write it: "maths::add" */
    const char *parameters; /* in the PTX, from the opening parenthesis */
} entry;

/* Reads the namespaces and the name, and leaves template arguments and parameters unread. */
static char *demangle(const char *symbol)
{
    if (!kb_starts_with(symbol, "_Z"))
        return kb_strdup(symbol);
    bool nested = symbol[2] == 'N';
    kb_text name = {0};
    const char *at = symbol + 2 + nested;
    do {
        char *part = NULL;
        size_t length = strtoul(at + (*at == 'L'), &part, 10);
        if (length == 0 || length > strlen(part))
            break;
        bool unnamed = kb_starts_with(part, "_GLOBAL__N") || kb_starts_with(part, "_INTERNAL");
        if (!unnamed)
            kb_text_printf(&name, "%s%.*s", name.length ? "::" : "", (int)length, part);
        at = part + length;
    } while (nested);
    return kb_text_take(&name);
}

static size_t list_entries(const char *ptx, entry **entries)
{
    static const char directive[] = ".entry ";
    size_t count = 0;
    for (const char *at = strstr(ptx, directive); at; at = strstr(at, directive)) {
        at += strlen(directive);
        size_t length = strcspn(at, "( \n");
        const char *close = strchr(at, ')');
        bool only_declared = !close || close[1 + strspn(close + 1, " \n")] == ';';
        if (at[length] != '(' || only_declared)
            continue;
        char *symbol = kb_format("%.*s", (int)length, at);
        *KB_PUSH(*entries, count) = (entry){symbol, demangle(symbol), at + length};
    }
    return count;
}

/* 2 for the whole name, 1 for its end, 0 for neither. */
static int likeness(const entry *candidate, const char *name)
{
    if (strcmp(candidate->name, name) == 0 || strcmp(candidate->symbol, name) == 0)
        return 2;
    size_t length = strlen(candidate->name);
    size_t start = length - strlen(name);
    return length > strlen(name) && candidate->name[start - 1] == ':' &&
           strcmp(candidate->name + start, name) == 0;
}

static kb_status choose(const kb_kernel *kernel, const entry *entries, size_t count,
                        const entry **chosen)
{
    int best = 0;
    for (size_t i = 0; i < count; i++)
        best = KB_MAX(best, likeness(&entries[i], kernel->name));
    kb_text names = {0};
    size_t matches = 0;
    for (size_t i = 0; i < count; i++) {
        if (likeness(&entries[i], kernel->name) == best) {
            kb_text_printf(&names, "%s%s", matches++ ? ", " : "", entries[i].name);
            *chosen = &entries[i];
        }
    }
    kb_status status = KB_OK;
    if (best == 0)
        status = kb_fail_no_kernel(kernel, kb_text_string(&names));
    else if (matches > 1)
        status = kb_fail(KB_NOT_FOUND,
                         "%s has %zu kernels that \"%s\" could mean (%s); give its namespace, or "
                         "rename one",
                         kernel->program->name, matches, kernel->name, names.data);
    kb_text_free(&names);
    return status;
}

/* From ".param .u32 NAME" or ".param .align 4 .b8 NAME[12]". */
static kb_param read_parameter(const char *text)
{
    const char *bracket = strchr(text, '[');
    if (bracket)
        return (kb_param){.kind = KB_ARG_BYTES, .size = strtoul(bracket + 1, NULL, 10)};
    const char *type = text;
    while (type && !(strchr("usbf", type[1]) && isdigit((unsigned char)type[2])))
        type = strchr(type + 1, '.');
    if (!type)
        return (kb_param){.kind = KB_ARG_NONE};
    kb_param param = {.size = strtoul(type + 2, NULL, 10) / 8};
    if (type[1] == 'f')
        param.kind = KB_ARG_FLOAT;
    else if (type[1] != 'b' && param.size < 8) /* .b is any kind, and .u64 may be a pointer */
        param.kind = KB_ARG_INTEGER;
    return param;
}

static kb_status read_parameters(const entry *found, kb_kernel *kernel)
{
    const char *end = strchr(found->parameters, ')');
    size_t count = 0;
    for (const char *at = found->parameters; (at = strstr(at + 1, ".param")) && at < end; count++) {
        char *text = kb_format("%.*s", (int)strcspn(at, ",)"), at);
        if (count < KB_MAX_ARGS)
            kernel->params[count] = read_parameter(text);
        free(text);
    }
    if (count > KB_MAX_ARGS)
        return kb_fail_parameter_count(kernel, count);
    kernel->param_count = count;
    return KB_OK;
}

/* PTX does not tell a pointer from a long, so the compiler is asked. Appended to the source, this
 * makes a constant with two bits for each parameter: 1 for a pointer, 2 for a real, else 3. */
static const char probe[] =
    "\ntemplate <class T> struct kb_kind { enum { bits = 3 }; };\n"
    "template <class T> struct kb_kind<T *> { enum { bits = 1 }; };\n"
    "template <> struct kb_kind<float> { enum { bits = 2 }; };\n"
    "template <> struct kb_kind<double> { enum { bits = 2 }; };\n"
    "template <class T> struct kb_kinds { static const unsigned long long bits = 0; };\n"
    "template <class T, class... U> struct kb_kinds<void (*)(T, U...)> {\n"
    "    static const unsigned long long bits =\n"
    "        kb_kinds<void (*)(U...)>::bits << 2 | kb_kind<T>::bits;\n"
    "};\n"
    "__device__ unsigned long long kb_probed = kb_kinds<decltype(&";

/* Where that fails, as for a template's instance, only the sizes are checked. */
static void probe_kinds(const kb_cuda_source *source, const entry *found, kb_kernel *kernel)
{
    static const kb_arg_kind kinds[] = {KB_ARG_NONE, KB_ARG_BUFFER, KB_ARG_FLOAT, KB_ARG_INTEGER};
    static const char answer[] = "kb_probed = ";
    kb_cuda_source probing = *source;
    probing.text = kb_format("%s%s::%s)>::bits;\n", source->text, probe, found->name);
    kb_cuda_binary binary;
    const char *at = kb_cuda_compile(&probing, true, &binary) == KB_OK
                         ? strstr(kb_text_string(&binary.ptx), answer)
                         : NULL;
    uint64_t bits = at ? strtoull(at + strlen(answer), NULL, 0) : 0;
    for (size_t i = 0; i < kernel->param_count; i++, bits >>= 2)
        if (kernel->params[i].kind == KB_ARG_NONE)
            kernel->params[i].kind = kinds[bits & 3];
    kb_cuda_binary_free(&binary);
    free(probing.text);
}

kb_status kb_cuda_describe_kernel(const kb_cuda_source *source, const char *ptx, kb_kernel *kernel,
                                  char **symbol)
{
    entry *entries = NULL;
    size_t count = list_entries(ptx, &entries);
    const entry *found = NULL;
    kb_status status = choose(kernel, entries, count, &found);
    if (status == KB_OK)
        status = read_parameters(found, kernel);
    if (status == KB_OK) {
        probe_kinds(source, found, kernel);
        *symbol = kb_strdup(found->symbol);
    }
    for (size_t i = 0; i < count; i++) {
        free(entries[i].symbol);
        free(entries[i].name);
    }
    free(entries);
    return status;
}
