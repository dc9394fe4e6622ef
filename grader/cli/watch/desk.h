/* The state of the watch loop: which exercise is open, what is shown, and what is running. */
#ifndef GRADER_CLI_WATCH_DESK_H
#define GRADER_CLI_WATCH_DESK_H

#include "cli/watch/saves.h"
#include "cli/watch/worker.h"
#include "study/study.h"

enum { DESK_HISTORY = 64 };

typedef enum {
    VIEW_TASK,
    VIEW_REPORT,
    VIEW_HINTS,
    VIEW_READING,
    VIEW_PROFILE,
    VIEW_SOLUTION,
    VIEW_LIST,
    VIEW_KEYS,
} desk_view;

typedef struct {
    cli_book *book;
    const cli_options *options;
    unsigned track;
    progress *states; /* of every exercise, as of the last check */
    saves saves;

    const exercise *exercise;
    unsigned languages; /* both, until a track or an edit decides */
    reading reading;
    const exercise *history[DESK_HISTORY];
    size_t history_count;

    worker checking, checked, profile; /* the old report stays up while the new one is made */
    const exercise *passed;            /* the one that we have just moved on from */
    size_t passed_warnings;

    desk_view view;
    bool has_new_page;      /* the view must be written again */
    size_t top, left;       /* how far it is scrolled; the screen keeps these in range */
    size_t page_rows;       /* how many of its lines are seen */
    const exercise *cursor; /* in the list */
    int confirming;   /* the key that has been pressed once, and acts if it is pressed again */
    kb_phrase notice; /* shown until the next key or save */
    bool is_finished;
} desk;

void desk_open(desk *d, cli_book *book, const cli_options *options, const exercise *first);
void desk_close(desk *d);

progress *desk_state(const desk *d, const exercise *ex);
void desk_show(desk *d, desk_view view);

/* Opens another exercise. */
void desk_go_to(desk *d, const exercise *ex);
void desk_go_on(desk *d);
void desk_go_back(desk *d);

void desk_start_check(desk *d);
void desk_start_profile(desk *d);

/* What the loop calls. */
void desk_tick(desk *d);
void desk_finish_check(desk *d);
void desk_press(desk *d, int key);

#endif
