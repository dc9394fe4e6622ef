/* What surrounds the page: the exercise, what to read and edit, the state of the check, the keys.
 * Each function writes whole lines, and fits them to the printer's width as well as it can. */
#ifndef GRADER_CLI_WATCH_FRAME_H
#define GRADER_CLI_WATCH_FRAME_H

#include "cli/watch/desk.h"

enum { FRAME_HEADER_ROWS = 4, FRAME_FOOTER_ROWS = 2 };

typedef struct {
    size_t above, below; /* lines of the page that are out of sight */
    bool is_cut;         /* some line in sight is too long */
} frame_overflow;

void frame_write_header(printer *out, const desk *d);
void frame_write_footer(printer *out, const desk *d, frame_overflow overflow);

#endif
