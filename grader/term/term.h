/* Text on a terminal or in a pipe: styled, wrapped, and made safe on the way.
 *
 * Make a printer with printer_for(), and write to it with the printer_ functions, or a whole page
 * of the book with markdown_write(). The rest are small helpers for the words of a message. */
#ifndef GRADER_TERM_TERM_H
#define GRADER_TERM_TERM_H

#include <stdbool.h>
#include <stdio.h>

#include "base/base.h"

typedef enum {
    STYLE_PLAIN,
    STYLE_BOLD,
    STYLE_DIM,
    STYLE_GOOD,
    STYLE_BAD,
    STYLE_WARN,
    STYLE_GUIDE
} text_style;

typedef struct {
    FILE *file;
    bool colour;
    size_t width;  /* where prose wraps; 0 for never, so that a pipe gets one message a line */
    size_t column; /* of the next character */
} printer;

/* A terminal gets wrapping, and colour unless NO_COLOR is set. CLICOLOR_FORCE colours a pipe. */
printer printer_for(FILE *file);

/* Stays on the line. */
void printer_write(printer *out, text_style style, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Wraps; every later line of it starts at `indent`. */
void printer_prose(printer *out, text_style style, size_t indent, const char *text);

/* Wraps, and ends the line. */
void printer_line(printer *out, text_style style, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Adds spaces up to the column. */
void printer_move_to(printer *out, size_t column);
void printer_newline(printer *out);

/* A printer that writes to memory, and the malloc'd text that it has written by the end. */
typedef struct {
    printer out;
    char *text;
    size_t size;
} memory_printer;

printer *memory_printer_begin(memory_printer *memory, bool colour, size_t width);
char *memory_printer_end(memory_printer *memory);

/* Headings, paragraphs, lists, tables and fenced code; anything else is shown as text. With only
 * one of the two `languages`, it leaves out what is written for the other, wherever the two stand
 * side by side: `opencl` and `cuda` listings, and paragraphs that begin "In OpenCL," and
 * "In CUDA,". */
void markdown_write(printer *out, const char *text, unsigned languages);

/* A malloc'd copy of Markdown, with block, shared memory and multiprocessor for group, local memory
 * and compute unit. It keeps code, links, compounds such as "device-local", paragraphs that begin
 * "In OpenCL,", and any term that <!-- sic --> follows. */
char *in_cuda_words(const char *markdown);

/* A line with a style for each byte, to be wrapped into a column of any width. Start from {0}. */
typedef struct {
    kb_text text, styles;
    size_t written; /* bytes that styled_write_row() has used up */
} styled;

void styled_append(styled *line, text_style style, const char *text, size_t size);
size_t styled_width(const styled *line);
bool styled_has_more(const styled *line);

/* Writes as many more words as fit in `width` columns, or all of them for 0. */
void styled_write_row(printer *out, styled *line, size_t width);
void styled_free(styled *line);

/* The bytes in the UTF-8 character that starts here. */
size_t character_size(const char *text);

/* The first, if the terminal's locale is UTF-8. */
const char *glyph(const char *unicode, const char *ascii);

/* "250 us", "3.10 ms". */
kb_phrase time_text(double microseconds);

/* Appends a word as a shell would need it, after a space unless it is the first. */
void append_shell_word(kb_text *text, const char *word);

/* Guesses which name a mistyped one meant. Set .typed, then offer every candidate. */
typedef struct {
    const char *typed;
    const char *best; /* NULL while nothing is close */
    size_t distance;
} nearest;

void nearest_offer(nearest *guess, const char *candidate);

#endif
