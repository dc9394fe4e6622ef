/* The figures that a reader of the site can step through. Each is narrow enough for a phone. */
#ifndef BOOK_FIGURES_STEPPERS_H
#define BOOK_FIGURES_STEPPERS_H

#include "base/base.h"
#include "svg.h"

enum { STEPPER_WIDTH = 420 };

#define ROW_NAME STYLE(.fill = MUTED, .size = 13, .anchor = SVG_END)
#define COLUMN_NAME STYLE(.fill = MUTED, .size = 13, .anchor = SVG_MIDDLE)

void draw_race_steps(void);
void draw_tree_steps(void);
void draw_tile_steps(void);
void draw_ring_steps(void);

/* A kernel's file, which the caller frees. */
kb_text stepper_source(const char *path);

/* For svg_step(): the place of a trace's line, or of the first line that holds the words. */
unsigned line_from_end(const kb_text *source, unsigned line);
unsigned words_from_end(const kb_text *source, const char *words);

#endif
