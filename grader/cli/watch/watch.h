/* `watch`: a study session on a terminal. presses.c maps keys to the session; screen.c draws it,
 * as a frame (frame.c) round the page of one view (pages.c). */
#ifndef GRADER_CLI_WATCH_WATCH_H
#define GRADER_CLI_WATCH_WATCH_H

#include "study/study.h"
#include "term/term.h"

typedef enum {
    VIEW_TASK,
    VIEW_REPORT,
    VIEW_HINTS,
    VIEW_READING,
    VIEW_PROFILE,
    VIEW_SOLUTION,
    VIEW_LIST,
    VIEW_KEYS,
} watch_view;

typedef struct {
    study_session session;
    watch_view view;
    bool has_new_page;      /* the view must be written again */
    size_t top, left;       /* how far it is scrolled; the screen keeps these in range */
    size_t page_rows;       /* how many of its lines are seen */
    const exercise *cursor; /* in the list */
    int confirming; /* the key that has been pressed once, and acts if it is pressed again */
    bool is_finished;
    char *page;
    kb_text drawn; /* what the terminal shows, so that nothing is sent while nothing changes */
} watch;

void watch_show(watch *w, watch_view view);

/* The report if there is one, or one is coming; else the task. */
void watch_show_usual_view(watch *w);
void watch_press(watch *w, int key);

void screen_draw(watch *w);

/* For a pipe: prints each new page whole, below the last. */
void screen_print(watch *w);

enum { FRAME_HEADER_ROWS = 4, FRAME_FOOTER_ROWS = 2 };

typedef struct {
    size_t above, below; /* lines of the page that are out of sight */
    bool is_cut;         /* some line in sight is too long */
} frame_overflow;

/* These write whole lines, and fit them to the printer's width as well as they can. */
void frame_write_header(printer *out, const watch *w);
void frame_write_footer(printer *out, const watch *w, frame_overflow overflow);

/* The list's cursor is the only line that starts with this. */
#define PAGE_CURSOR ">"

/* The whole text of the view. Prose wraps at the printer's width, but listings may use all the
 * `columns`. */
void page_write(printer *out, const watch *w, size_t columns);

#endif
