/* Puts prose that was written in OpenCL's words into CUDA's. */
#include <ctype.h>
#include <string.h>

#include "diagnostic/diagnostic.h"
#include "term/term.h"

static const char AS_WRITTEN[] = "<!-- sic -->";

/* Such a neighbour makes it part of another word or a path: "device-local", "group_id". */
static bool joins(char c)
{
    return isalnum((unsigned char)c) || (c & 0x80) || (c && strchr("_-/", c));
}

/* The size of the phrase if the text starts with it, capitalised or not and however it is wrapped;
 * else 0. */
static size_t phrase_size(const char *text, const char *phrase)
{
    const char *at = text;
    if (tolower((unsigned char)*at++) != *phrase++)
        return 0;
    for (size_t step; *phrase; phrase++, at += step)
        if (!(step = *phrase == ' ' ? strspn(at, " \r\n") : *at == *phrase))
            return 0;
    return (size_t)(at - text);
}

/* How much to replace of the term that starts here, and with what; 0 if none does. */
static size_t term_at(const char *text, const char **replacement)
{
    const kb_vocabulary *from = kb_words(KB_OPENCL), *to = kb_words(KB_CUDA);
    const struct {
        const char *from, *following, *to;
    } terms[] = {{from->group, "", to->group},
                 {from->shared, " memory", to->shared},
                 {from->unit, "", to->unit}};
    for (size_t i = 0; i < KB_COUNT(terms); i++) {
        size_t size = phrase_size(text, terms[i].from);
        size_t whole =
            size ? phrase_size(text, kb_say("%s%s", terms[i].from, terms[i].following).text) : 0;
        const char *end = text + whole + (text[whole] == 's');
        bool is_code = *end == '[' || *end == '(';
        *replacement = terms[i].to;
        if (whole && !is_code && (!joins(*end) || kb_starts_with(end, "’")) &&
            !kb_starts_with(end, AS_WRITTEN))
            return size;
    }
    return 0;
}

static size_t size_through(const char *text, size_t skipped, const char *end)
{
    const char *found = strstr(text + skipped, end);
    return found ? (size_t)(found - text) + strlen(end) : strlen(text);
}

/* The size of the code, link target, address or OpenCL's own paragraph that starts here; else 0. */
static size_t verbatim_size(const char *text, bool starts_line)
{
    size_t marks = strspn(text, starts_line && kb_starts_with(text, "~~~") ? "~" : "`");
    if (marks)
        return size_through(text, marks, kb_say("%.*s", (int)marks, text).text);
    if (kb_starts_with(text, "]("))
        return size_through(text, 0, ")");
    if (kb_starts_with(text, "://"))
        return strcspn(text, " \n");
    if (!starts_line || !kb_starts_with(text, "In OpenCL,"))
        return 0;
    return KB_MIN(size_through(text, 0, "\n\n"), size_through(text, 0, "\n\r\n"));
}

char *in_cuda_words(const char *markdown)
{
    kb_text out = {0};
    char before = '\n';
    for (const char *at = markdown; *at; before = at[-1]) {
        const char *replacement = NULL;
        size_t size = joins(before) || before == '.' ? 0 : term_at(at, &replacement);
        if (size) {
            kb_text_printf(&out, "%c%s",
                           isupper((unsigned char)*at) ? toupper(*replacement) : *replacement,
                           replacement + 1);
        } else {
            size = verbatim_size(at, before == '\n');
            size += !size;
            kb_text_append(&out, at, size);
        }
        at += size;
    }
    return kb_text_take(&out);
}
