/* A check or a profile in a process of its own, so that the next save can stop it and no fault in
 * it can end the loop. It stays alive afterwards, to write its report again at any width. */
#ifndef GRADER_CLI_WATCH_WORKER_H
#define GRADER_CLI_WATCH_WORKER_H

#include <sys/types.h>
#include <time.h>

#include "cli/check.h"

typedef enum { TASK_CHECK, TASK_PROFILE } worker_task;

typedef struct {
    verdict verdict;
    progress earned;
    double max_score;
    size_t warning_count;
} worker_outcome;

/* Start from {0}. */
typedef struct {
    enum { WORKER_NONE, WORKER_BUSY, WORKER_DONE } state;
    pid_t pid;
    int socket;   /* readable once the outcome is in */
    int messages; /* its standard error, which explains a failure to get that far */
    unsigned ticks;
    time_t done_at;
    worker_outcome outcome;
} worker;

/* Works on the workspace's files, with the device and the seed of the options. A language of 0
 * leaves that to `check`. Stops whatever the worker was doing before. */
void worker_start(worker *w, worker_task task, const cli_options *options, const exercise *ex,
                  kb_language language);

/* Takes the outcome, waiting for it if need be. */
void worker_finish(worker *w);

/* Writes the report of one that is done. */
void worker_write(const worker *w, printer *out);
void worker_stop(worker *w);

#endif
