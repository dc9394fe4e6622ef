/* Puts the frame and the visible part of the page on the terminal. */
#ifndef GRADER_CLI_WATCH_SCREEN_H
#define GRADER_CLI_WATCH_SCREEN_H

#include "cli/watch/desk.h"

/* Start from {0}. */
typedef struct {
    char *page;
    kb_text drawn; /* what the terminal shows, so that nothing is sent while nothing changes */
} screen;

void screen_draw(screen *s, desk *d);

/* For a pipe: prints each new page whole, below the last. */
void screen_print(desk *d);
void screen_free(screen *s);

#endif
