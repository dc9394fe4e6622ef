/* The text of each view, whole; the screen shows as much of it as fits. */
#ifndef GRADER_CLI_WATCH_PAGES_H
#define GRADER_CLI_WATCH_PAGES_H

#include "cli/watch/desk.h"

/* The list's cursor is the only line that starts with this. */
#define PAGE_CURSOR ">"

/* Prose wraps at the printer's width, but listings may use all the `columns`. */
void page_write(printer *out, const desk *d, size_t columns);

#endif
