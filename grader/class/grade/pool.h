/* Runs numbered tasks, several at once, each in a process of its own. So a task that crashes or
 * leaks takes nothing else with it, and memory does not grow with the number of tasks. */
#ifndef GRADER_CLASS_POOL_H
#define GRADER_CLASS_POOL_H

#include "kb.h"

enum { POOL_MAX_JOBS = 1024 };

typedef struct {
    size_t count;
    unsigned jobs;

    /* In the child, which gets SIGTERM if the caller is interrupted or dies. */
    void (*work)(size_t task, void *context);

    /* Optional, in the caller. `failure` is NULL, or how the child died. An error stops the pool.
     */
    kb_status (*done)(size_t task, const char *failure, void *context);
    void *context;
} pool_desc;

/* On SIGINT, SIGTERM or SIGHUP it ends the children first, and then lets the signal act. */
kb_status pool_run(const pool_desc *desc);

/* Zeroed memory that children's writes reach. */
void *pool_share(size_t size);
void pool_unshare(void *memory, size_t size);

#endif
