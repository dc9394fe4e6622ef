#include "patterns/parameters.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"

static char *trim(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';
    return text + strspn(text, " \t\r\n");
}

static const char *last_word(const char *text)
{
    const char *word = text + strlen(text);
    while (word > text && (isalnum((unsigned char)word[-1]) || word[-1] == '_'))
        word--;
    return word;
}

static kb_status add(char *declaration, kb_language language, kb_parameters *out)
{
    static const char global[] = "__global ";
    while (kb_starts_with(declaration, global))
        declaration = trim(declaration + strlen(global));
    const char *name = last_word(declaration);
    if (!*name || name == declaration)
        return kb_fail(KB_INVALID,
                       ".parameters: \"%s\" needs a type and then a name, as in \"const float *x\"",
                       declaration);
    if (strcmp(name, "i") == 0 || strcmp(name, "n") == 0 || kb_starts_with(name, "kb_"))
        return kb_fail(KB_INVALID,
                       ".parameters: the name \"%s\" is taken; the pattern itself provides i, n "
                       "(the .count) and names that begin with kb_",
                       name);
    if (out->count == KB_MAX_PATTERN_PARAMETERS)
        return kb_fail(KB_INVALID, ".parameters has more than %d; gather values in a buffer",
                       KB_MAX_PATTERN_PARAMETERS);

    const char *space = out->count++ ? " " : "";
    bool is_global = language == KB_OPENCL && strchr(declaration, '*');
    kb_text_printf(&out->declarations, "%s%s%s,", space, is_global ? global : "", declaration);
    const char *star = strrchr(declaration, '*');
    int before = star && !strstr(star, "restrict") ? (int)(star + 1 - declaration) : 0;
    const char *keyword = language == KB_CUDA ? "__restrict__ " : "restrict ";
    kb_text_printf(&out->restricted, "%s%s%.*s%s%s,", space, is_global ? global : "", before,
                   declaration, before ? keyword : "", declaration + before);
    kb_text_printf(&out->names, "%s%s,", space, name);
    return KB_OK;
}

kb_status kb_parameters_read(const char *text, kb_language language, kb_parameters *out)
{
    *out = (kb_parameters){0};
    char *copy = kb_strdup(text ? text : "");
    kb_status status = KB_OK;
    for (char *rest = copy; rest && status == KB_OK;) {
        char *declaration = trim(strsep(&rest, ","));
        if (*declaration || rest)
            status = add(declaration, language, out);
    }
    free(copy);
    return status;
}

void kb_parameters_free(kb_parameters *parameters)
{
    kb_text_free(&parameters->declarations);
    kb_text_free(&parameters->restricted);
    kb_text_free(&parameters->names);
}
