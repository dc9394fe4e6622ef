/* Wraps a line whose bytes have styles. */
#include <stdlib.h>
#include <string.h>

#include "term/term.h"

void styled_append(styled *line, text_style style, const char *text, size_t size)
{
    char *safe = kb_safe_line(text, size);
    kb_text_append(&line->text, safe, strlen(safe));
    while (line->styles.length < line->text.length)
        kb_text_append(&line->styles, &(char){(char)style}, 1);
    free(safe);
}

size_t styled_width(const styled *line)
{
    return kb_display_width(kb_text_string(&line->text), line->text.length);
}

bool styled_has_more(const styled *line)
{
    return line->written < line->text.length;
}

size_t character_size(const char *text)
{
    size_t size = 1;
    while ((text[size] & 0xC0) == 0x80)
        size++;
    return size;
}

static size_t bytes_within(const char *text, size_t width)
{
    size_t size = 0;
    for (size_t used = 0; text[size]; size += character_size(text + size)) {
        used += kb_display_width(text + size, character_size(text + size));
        if (used > width)
            break;
    }
    return size;
}

/* It breaks inside a piece of code only if it must, and splits a word that is wider than the row.
 */
static size_t row_size(const char *text, const char *styles, size_t width)
{
    size_t size = bytes_within(text, width), margin = strspn(text, " "), in_code = 0;
    if (!text[size])
        return size;
    for (size_t end = size; end > margin; end--) {
        if (text[end] == ' ' && styles[end] != STYLE_GUIDE)
            return end;
        if (text[end] == ' ' && !in_code)
            in_code = end;
    }
    return in_code ? in_code : size ? size : character_size(text);
}

void styled_write_row(printer *out, styled *line, size_t width)
{
    const char *text = kb_text_string(&line->text), *styles = kb_text_string(&line->styles);
    size_t at = line->written;
    size_t end = width ? at + row_size(text + at, styles + at, width) : line->text.length;
    while (at < end) {
        size_t run = 1;
        while (at + run < end && styles[at + run] == styles[at])
            run++;
        printer_write(out, (text_style)styles[at], "%.*s", (int)run, text + at);
        at += run;
    }
    line->written = end + strspn(text + end, " ");
}

void styled_free(styled *line)
{
    kb_text_free(&line->text);
    kb_text_free(&line->styles);
    line->written = 0;
}
