/* Writes styled, wrapped text to a terminal or a pipe. All text is made safe on the way. */
#ifndef GRADER_TERM_PRINTER_H
#define GRADER_TERM_PRINTER_H

#include <stdbool.h>
#include <stdio.h>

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

/* Adds spaces up to the column. */
void printer_move_to(printer *out, size_t column);
void printer_newline(printer *out);

#endif
