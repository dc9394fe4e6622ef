/* Makes bytes that a learner chose safe to print. */
#ifndef KB_BASE_SAFE_TEXT_H
#define KB_BASE_SAFE_TEXT_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* A malloc'd copy in valid UTF-8. Bad bytes, control characters and marks that reorder or hide
 * text are spelled out, as \x1b or \u202e. Newlines and tabs stay; CRLF becomes a newline. */
char *kb_safe_text(const char *text);

/* Likewise for the first `size` bytes, on one line: newlines are spelled out, and tabs become
 * spaces up to the next multiple of four columns. */
char *kb_safe_line(const char *text, size_t size);

/* Likewise for an element or a quoted attribute of HTML or XML. */
char *kb_safe_markup(const char *text);
void kb_safe_markup_write(FILE *file, const char *text);

/* The terminal columns that the first `size` bytes of safe text take. */
size_t kb_display_width(const char *text, size_t size);

/* The length of the character at the start of `text`; 0 if it is not well-formed UTF-8. */
size_t kb_utf8_decode(const char *text, size_t size, uint32_t *code);

#endif
