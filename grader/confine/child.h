/* Runs a program that cannot be trusted, under limits and cut off from the machine.
 *
 * A thread watches each child: it collects the output and, past any limit, kills the child with
 * all its descendants. So the caller may simply block on a socket to the child; the read ends
 * when the child does. Any number of children can run at once.
 *
 * The limits always hold. Landlock and seccomp apply where the kernel has them, and the result
 * says which did. Every list below ends with NULL, and may itself be NULL. */
#ifndef GRADER_CONFINE_CHILD_H
#define GRADER_CONFINE_CHILD_H

#include "base/base.h"
#include "kb.h"

enum { CONFINE_MAX_FDS = 4, CONFINE_FIRST_FD = 3 };

typedef struct confine_child confine_child;

/* Zero means no limit, unless it says otherwise or the policy is strict: see confine/policy.h. */
typedef struct {
    unsigned cpu_seconds; /* summed over the processes */
    double wall_seconds;
    size_t memory;    /* resident bytes, summed over the processes; sampled, so ASan can run */
    size_t file_size; /* bytes in any one file, memfds included */
    size_t output;    /* bytes of stdout and stderr together; 0 means 1 MiB */
    size_t disk;      /* bytes in the scratch folder */
    size_t tasks;     /* processes and threads */
    /* Of sleep, while the partner sleeps too. A busy machine does not add to it. */
    double idle_seconds;
} confine_limits;

typedef struct {
    const char *const *argv; /* argv[0] is looked up in PATH unless it has a slash */
    const char *scratch;     /* required: its working folder, HOME and TMPDIR; it may write there */

    /* "NAME=VALUE" sets a variable and "NAME" passes ours on. Otherwise it gets only PATH,
     * LD_LIBRARY_PATH, LC_ALL=C and the two above. */
    const char *const *env;

    /* They become its descriptors 3, 4 and so on; the caller still closes its own copies.
     * Standard input is /dev/null, and nothing else is inherited. */
    int fds[CONFINE_MAX_FDS];
    size_t fd_count;

    /* Files or whole folders; those that don't exist are ignored. It can always read and run
     * argv[0] and the system's programs, libraries and headers. */
    const char *const *readable;
    const char *const *writable;
    const char *const *hidden; /* unreadable even if they lie inside any of those */

    bool may_spawn;   /* may start processes, as compilers, `sim` and PoCL do; threads always can */
    bool use_drivers; /* gets what GPU drivers need: devices, /sys, Unix sockets, their variables */
    confine_limits limits;
    const confine_child *partner; /* one that it waits for; may be NULL */
} confine_desc;

typedef enum {
    CONFINE_EXITED,   /* see .exit_code */
    CONFINE_SIGNALED, /* see .signal */
    CONFINE_TIMEOUT,  /* the CPU or the wall limit */
    CONFINE_MEMORY,
    CONFINE_FLOOD,   /* too much output, or too much in files */
    CONFINE_STOPPED, /* it was still running at confine_stop() */
    CONFINE_CROWD,   /* too many processes or threads */
    CONFINE_IDLE,
} confine_end;

/* The protections. */
enum {
    CONFINE_LANDLOCK = 1 << 0,
    CONFINE_SECCOMP = 1 << 1,
    CONFINE_LIMITS = 1 << 2,       /* its memory and processes can be watched */
    CONFINE_UNPRIVILEGED = 1 << 3, /* it is not root */
    CONFINE_ALL = (1 << 4) - 1,
    CONFINE_FILE_MODES = 1 << 4, /* stands in for Landlock: see confine/policy.h */
    CONFINE_NAMED = (1 << 5) - 1,
};

typedef struct {
    confine_end end;
    int exit_code; /* -1 unless it exited */
    int signal;
    kb_text output, errors; /* what has not been taken yet, cut at the limit */
    double cpu_seconds, wall_seconds;
    double runnable_seconds; /* sampled: running, or waiting for a core */
    size_t peak_memory;      /* resident bytes */
    unsigned isolation;      /* the protections that were active, or-ed */
} confine_result;

/* KB_NOT_FOUND if the program cannot be started. The child dies with the calling thread.
 * End every child with confine_wait() or confine_stop(). */
kb_status confine_start(const confine_desc *desc, confine_child **out);

/* Replaces the wall limit with one that ends `seconds` from now; 0 lifts it. */
void confine_set_deadline(confine_child *child, double seconds);

/* Adds a second limit on its memory, below the one that it started with; 0 lifts it. False if the
 * child has been killed for passing the last such limit. */
bool confine_lower_memory(confine_child *child, size_t bytes);

/* Appends all that the child has written so far, and forgets it. Either text may be NULL. */
void confine_take_output(confine_child *child, kb_text *output, kb_text *errors);

/* Waits for the child's end, and frees it. `result` may be NULL. An end that the machine caused,
 * such as a kill from outside, is noted as a shortage. */
void confine_wait(confine_child *child, confine_result *result);

/* Kills the child first. One that had already ended keeps its own result. Accepts NULL. */
void confine_stop(confine_child *child, confine_result *result);

/* Starts and waits. Free the result either way. */
kb_status confine_run(const confine_desc *desc, confine_result *result);
void confine_result_free(confine_result *result);

/* For a program that is about to die: kills every child with its descendants. From then on,
 * starting or waiting for a child blocks for good, so no one takes the kill for a result. */
void confine_shut_down(void);

#endif
