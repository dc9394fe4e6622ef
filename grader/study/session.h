/* A learner's sitting: one exercise is open, each save is checked, and full marks lead on.
 *
 * Poll `descriptor`, and call study_update() when it is readable; then read the struct's fields,
 * and change them only through these functions. None of them waits for a check. */
#ifndef GRADER_STUDY_SESSION_H
#define GRADER_STUDY_SESSION_H

#include <sys/types.h>
#include <time.h>

#include "base/base.h"
#include "study/chosen_files.h"
#include "study/help.h"
#include "study/progress.h"

enum { STUDY_TICKS_A_SECOND = 10, STUDY_HISTORY = 64 };

/* How far a running check has come. */
typedef struct {
    bool has_passed_small_cases; /* the verdict is still open */
    kb_phrase doing;             /* a clause; "" at first */
} study_stage;

/* A check or a profile. */
typedef struct {
    enum { WORKER_NONE, WORKER_RUNNING, WORKER_DONE } state;
    unsigned ticks; /* that it has run for */
    study_stage stage;
    time_t done_at;
    graded_exercise graded;
    judge_costs costs; /* of a profile */
    char *failure;     /* why there is no result but the verdict `not-checked`; else NULL */

    /* Private. */
    pid_t pid;
    int pipe, messages, stages, listener;
} study_worker;

typedef struct {
    int descriptor;
    study_book *book;
    unsigned track;
    progress *states; /* of every exercise, in the catalogue's order */

    const exercise *exercise; /* the open one */
    unsigned languages;       /* both, until a track or an edit decides */
    reading reading;
    study_worker checking, checked; /* the last result stays while the next is made */
    study_worker profile;
    const exercise *passed; /* the one that it has just moved on from; else NULL */
    size_t passed_warnings;
    kb_phrase notice; /* news for the learner, such as a failure to save; clear it once shown */

    /* Private. */
    judge_request asked;
    int timer;
    struct saves *saves;
    const exercise *history[STUDY_HISTORY];
    size_t history_count;
} study_session;

typedef enum {
    STUDY_NO_NEWS,
    STUDY_SAVED,    /* that file's exercise is now open, and is being checked */
    STUDY_ADVANCED, /* see `checking.stage` */
    STUDY_CHECKED,  /* see `checked` */
    STUDY_MOVED_ON, /* a check won full marks for the first time; see `passed` */
    STUDY_PROFILED,
} study_event;

/* `asked` gives the first exercise, and the device and the seed of every check. The book must
 * outlive the session. On failure there is nothing to close. */
kb_status study_open(study_session *s, study_book *book, judge_request asked);
void study_close(study_session *s);

/* Handles at most one event. */
study_event study_update(study_session *s);

/* These open another exercise, and check it if it has been edited. The last two are false, and
 * leave a notice, if there is none to go to. */
void study_go_to(study_session *s, const exercise *ex);
bool study_go_on(study_session *s);
bool study_go_back(study_session *s);

/* A new check replaces one that is running. A profile is made only once for each check. */
void study_check(study_session *s);
void study_profile(study_session *s);

/* Stops whatever is running. */
void study_cancel(study_session *s);

const progress *study_progress(const study_session *s, const exercise *ex);

/* Counts one more of the open exercise's hints as seen, if any is left. */
void study_take_hint(study_session *s);

/* Puts the starter back, and leaves a notice of where the learner's work is kept. */
void study_reset(study_session *s);

#endif
