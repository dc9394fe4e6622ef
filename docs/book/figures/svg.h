/* Draws the book's figures. A figure program runs in its chapter's folder, and defines
 * draw_figures(); main() is here. Sizes are in pixels: keep a figure within 720 across. */
#ifndef BOOK_FIGURES_SVG_H
#define BOOK_FIGURES_SVG_H

#include <stdbool.h>

/* Plain colours on a white card, which reads on any page and in print. The strong ones stay apart
 * for colour-blind readers, and each has a pale twin to fill behind text. */
#define DARK "#1f2933"
#define MUTED "#616e7c"
#define RULE "#cbd2d9"
#define PALE "#f0f3f6"
#define WHITE "#ffffff"
#define BLUE "#0b6bb3"
#define PALE_BLUE "#cfe5f7"
#define ORANGE "#c96a00"
#define PALE_ORANGE "#fde3c0"
#define GREEN "#0a7d5c"
#define PALE_GREEN "#c9eddf"
#define RED "#c0312b"
#define PALE_RED "#f9d4d1"
#define PURPLE "#7a4fb0"
#define PALE_PURPLE "#e4d8f4"

/* Zero means default. */
typedef struct {
    const char *fill;   /* none; for text, DARK */
    const char *stroke; /* none; for a line, DARK */
    double width;       /* of the stroke; 1 */
    double size;        /* of text; 13 */
    enum { SVG_START, SVG_MIDDLE, SVG_END } anchor;
    bool bold, mono, dashed;
    bool arrow;    /* a line or curve ends in one */
    bool vertical; /* text reads upwards */
} svg_style;

#define STYLE(...) ((svg_style){__VA_ARGS__})

void draw_figures(void);

/* Starts NAME.svg. The description is for those who cannot see it. */
void svg_begin(const char *name, double width, double height, const char *description);
void svg_end(void);

/* Makes the figure a stepper: what has been drawn so far always shows, and each step only in its
 * turn. `kernel` is the traced kernel's file, without its extension, or "". */
void svg_steps(const char *title, const char *kernel);

/* Starts a step, and gives its caption. It marks the kernel's line that is `line_from_end` from the
 * end of its file, where the last is 1; 0 marks none. Where steps cannot be played, the last shows.
 */
void svg_step(unsigned line_from_end, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

void svg_rect(double x, double y, double width, double height, svg_style style);
void svg_circle(double x, double y, double radius, svg_style style);
void svg_line(double x1, double y1, double x2, double y2, svg_style style);

/* Bows `bend` pixels to the left of the straight way. */
void svg_curve(double x1, double y1, double x2, double y2, double bend, svg_style style);

/* y is the middle of the line of text. */
void svg_text(double x, double y, svg_style style, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* A ruled box with a label in its middle. The style's stroke is the box's. */
void svg_cell(double x, double y, double width, double height, svg_style style, const char *format,
              ...) __attribute__((format(printf, 6, 7)));

/* A different colour for each of five things, and then round again. */
const char *svg_strong(unsigned index);
const char *svg_pale(unsigned index);

/* Prints the message and exits. */
_Noreturn void figure_fail(const char *message);

#endif
