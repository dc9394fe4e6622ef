/* A line of text with an text_style for each byte, which can be wrapped into a column of any width.
 */
#ifndef GRADER_TERM_STYLED_H
#define GRADER_TERM_STYLED_H

#include "base/base.h"
#include "term/printer.h"

typedef struct {
    kb_text text, styles;
    size_t written; /* bytes that styled_write_row() has used up */
} styled;

/* Makes the bytes safe. */
void styled_append(styled *line, text_style style, const char *text, size_t size);
size_t styled_width(const styled *line);
bool styled_has_more(const styled *line);

/* Writes as many more words as fit in `width` columns, or all of them for 0. */
void styled_write_row(printer *out, styled *line, size_t width);
void styled_free(styled *line);

/* The bytes in the UTF-8 character that starts here. */
size_t character_size(const char *text);

#endif
