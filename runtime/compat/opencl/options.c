/* Build options. Those that only allow a compiler to be less exact change nothing here. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "compat/opencl/programs.h"

static const char *const harmless[] = {
    "-cl-opt-disable",
    "-cl-mad-enable",
    "-cl-no-signed-zeros",
    "-cl-unsafe-math-optimizations",
    "-cl-finite-math-only",
    "-cl-denorms-are-zero",
    "-cl-strict-aliasing",
    "-cl-kernel-arg-info",
    "-cl-fp32-correctly-rounded-divide-sqrt",
    "-cl-uniform-work-group-size",
    "-enable-link-options",
    "-cl-std=CL1.0",
    "-cl-std=CL1.1",
    "-cl-std=CL1.2",
    "-g",
    "-O0",
    "-O1",
    "-O2",
    "-O3",
};

/* The next word, malloc'd; NULL at the end. Quotes keep blanks in it, and \" is a quote. */
static char *next_word(const char **text)
{
    const char *at = *text + strspn(*text, " \t\r\n");
    if (!*at)
        return NULL;
    kb_text word = {0};
    for (bool is_quoted = false; *at && (is_quoted || !isspace((unsigned char)*at)); at++) {
        if (*at == '"')
            is_quoted = !is_quoted;
        else
            kb_text_append(&word, at += at[0] == '\\' && (at[1] == '"' || at[1] == ' '), 1);
    }
    *text = at;
    return kb_text_take(&word);
}

static bool define(icd_options *options, const char *definition)
{
    int name = (int)strcspn(definition, "=("), head = (int)strcspn(definition, "=");
    if (!isalpha((unsigned char)definition[0]) && definition[0] != '_')
        return false;
    kb_text_printf(&options->defines, "#undef %.*s\n#define %.*s %s\n", name, definition, head,
                   definition, definition[head] ? definition + head + 1 : "1");
    kb_text_printf(&options->undefines, "#undef %.*s\n", name, definition);
    return true;
}

static bool read_valued(icd_options *options, const char *word, const char **rest)
{
    char *value = word[2] ? kb_strdup(word + 2) : next_word(rest);
    bool is_valid = value != NULL;
    if (value && word[1] == 'I')
        *KB_PUSH(options->folders, options->folder_count) = kb_strdup(value);
    else if (value && word[1] == 'U')
        kb_text_printf(&options->defines, "#undef %s\n", value);
    else if (value)
        is_valid = define(options, value);
    free(value);
    return is_valid;
}

static bool read_option(icd_options *options, const char *word, const char **rest)
{
    const struct {
        const char *name;
        bool *flag;
    } switches[] = {
        {"-w", &options->hides_warnings},
        {"-Werror", &options->fails_on_warnings},
        {"-cl-single-precision-constant", &options->has_single_constants},
        {"-create-library", &options->makes_library},
        {"-cl-std=CL2.0", &options->is_past_1_2},
        {"-cl-std=CL3.0", &options->is_past_1_2},
    };
    if (word[0] == '-' && word[1] && strchr("DIU", word[1]))
        return read_valued(options, word, rest);
    if (strcmp(word, "-cl-fast-relaxed-math") == 0)
        return define(options, "__FAST_RELAXED_MATH__");
    for (size_t i = 0; i < KB_COUNT(switches); i++)
        if (strcmp(word, switches[i].name) == 0)
            return *switches[i].flag = true;
    for (size_t i = 0; i < KB_COUNT(harmless); i++)
        if (strcmp(word, harmless[i]) == 0)
            return true;
    return kb_starts_with(word, "-cl-nv-");
}

bool icd_read_options(const char *text, icd_options *out, kb_phrase *problem)
{
    bool is_valid = true;
    *out = (icd_options){0};
    for (char *word; is_valid && text && (word = next_word(&text)); free(word))
        if (!(is_valid = read_option(out, word, &text)))
            *problem = kb_say("the option \"%.200s\" is unknown or incomplete", word);
    return is_valid;
}

void icd_free_options(icd_options *options)
{
    kb_text_free(&options->defines);
    kb_text_free(&options->undefines);
    for (size_t i = 0; i < options->folder_count; i++)
        free(options->folders[i]);
    free(options->folders);
}
