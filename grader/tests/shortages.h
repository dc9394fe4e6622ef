/* Runs a program on a machine that seems to run short of something. A seccomp filter hands the
 * system calls of that program and its descendants to the test, which makes the chosen ones fail.
 * No other process is touched, and nothing is really used up. */
#ifndef GRADER_TESTS_SHORTAGES_H
#define GRADER_TESTS_SHORTAGES_H

#include "base/base.h"

typedef enum {
    SHORT_OF_DISK,        /* ENOSPC or EDQUOT, from whatever makes or grows a file */
    SHORT_OF_DESCRIPTORS, /* EMFILE, except from the system's own folders */
    SHORT_OF_MEMORY,      /* ENOMEM, from a large anonymous mapping */
    SHORT_OF_PROCESSES,   /* EAGAIN, from a new process or thread */
    KILLED_FROM_OUTSIDE,  /* a descendant gets SIGKILL as it starts a program, writes or exits */
    SHORTAGE_KINDS
} shortage_kind;

typedef struct {
    shortage_kind kind;
    size_t first; /* of the calls of that kind, from 1, not counting long repeats; 0 for none */
    bool lasts;   /* all later ones fail too */
} shortage;

typedef struct {
    int exit_code;    /* -1 if a signal ended it */
    size_t calls;     /* of that kind */
    kb_phrase struck; /* which call of which program failed first */
} short_run;

bool can_cause_shortages(void);

/* Its output goes to the files "stdout" and "stderr", which are never short of space. */
short_run run_short_of(shortage wanted, const char *const *argv);

#endif
