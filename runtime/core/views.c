/* Hands <kb_views.h> to every compiler as part of the source. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "core/internal.h"
#include "core/shapes.h"

__asm__(".pushsection .rodata\n"
        "kb_views_header:\n"
        ".incbin \"runtime/include/kb_views.h\"\n"
        ".byte 0\n"
        ".popsection");
extern const char kb_views_header[] __attribute__((visibility("hidden")));

/* Steps over blanks, and then over `word` if it is there. */
static bool accept(const char **at, const char *word)
{
    *at += strspn(*at, " \t");
    if (!kb_starts_with(*at, word))
        return false;
    *at += strlen(word);
    return true;
}

/* The length of the directive that starts the line; 0 if the line is anything else. */
static size_t directive_length(const char *line)
{
    const char *at = line;
    bool found = accept(&at, "#") && accept(&at, "include") &&
                 (accept(&at, "<kb_views.h>") || accept(&at, "\"kb_views.h\""));
    return found ? (size_t)(at - line) : 0;
}

void kb_source_add_views(const kb_program *program, kb_text *source)
{
    bool is_included = false;
    for (char *line = source->data; line && *line;) {
        size_t length = directive_length(line);
        memset(line, ' ', length);
        is_included = is_included || length > 0;
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    if (!is_included)
        return;
    kb_text whole = {0};
    kb_source_name_lines(&whole, "<kb_views.h>");
    kb_text_printf(&whole, "%s", kb_views_header);
    kb_source_name_lines(&whole, program->name);
    kb_text_append(&whole, source->data, source->length);
    kb_text_free(source);
    *source = whole;
}
