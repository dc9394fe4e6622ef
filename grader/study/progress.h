/* What a learner has solved, kept in the workspace's .kernelbook/progress.json. */
#ifndef GRADER_STUDY_PROGRESS_H
#define GRADER_STUDY_PROGRESS_H

#include "result/result.h"
#include "study/workspace.h"

enum { PROGRESS_FORMAT = 1 };

typedef struct {
    speed_source source;
    double microseconds, reference_microseconds;
} progress_speed;

typedef struct {
    bool solved; /* it has passed at some time */
    double best_score;
    progress_speed best_speed; /* the nearest to the reference's, or the furthest ahead of it */
    int hints;                 /* how many have been shown */
    bool asked_for_solution;
} progress;

/* All zeros where nothing is recorded, or the file is damaged. */
progress progress_read(const workspace *space, const char *name);

/* The same for every exercise of the catalogue; a malloc'd array. */
progress *progress_read_all(const workspace *space, const catalogue *all);

/* Keeps the better of each field. A damaged file is set aside, not overwritten. */
kb_status progress_record(const workspace *space, const char *name, progress news);

/* True from when the file is damaged or lost until progress_declare_whole(). */
bool progress_needs_rebuilding(const workspace *space);
kb_status progress_declare_whole(const workspace *space);

/* Remembers the exercise that the learner is on. */
kb_status progress_set_bookmark(const workspace *space, const char *name);

/* The first exercise on the track followed that is not solved, and that this machine can check;
 * NULL if there is none. The search starts at `from` (NULL for the beginning), and wraps round. */
const exercise *progress_next_unsolved(const study_book *book, const exercise *from);

/* The same, starting at the bookmark. */
const exercise *progress_current(const study_book *book);

/* That one, or once all are solved, the last. */
const exercise *progress_current_or_last(const study_book *book);

typedef struct {
    size_t solved, count;
    double score, max_score;
} tally;

/* Whether the exercise is part of the learner's book: it is on their track, or they solved it. */
bool tally_includes(const exercise *ex, progress state, unsigned track);

/* Of one chapter, or of all for NULL. `states` is from progress_read_all(). */
tally tally_up(const catalogue *all, const progress *states, unsigned track, const char *chapter);

#endif
