/* Child processes. kb_process_run() runs a helper to its end and keeps what it prints. For more
 * control, follow kb_process_start() or kb_fork() with kb_process_wait(). A student's code is
 * started by grader/confine instead. */
#ifndef KB_BASE_PROCESS_H
#define KB_BASE_PROCESS_H

#include <sys/types.h>

#include "base/text.h"
#include "kb.h"

typedef struct {
    const char *const *argv;
    const char *path;  /* looked up in PATH; NULL means argv[0] */
    int streams[3];    /* descriptors for its input, output and errors; 0 shares ours */
    int orphan_signal; /* sent to it when the calling thread ends; 0 for none */
    void (*prepare)(const void *context); /* optional; runs in the child, just before exec */
    const void *context;
} kb_start_desc;

/* Returns once the program is running. KB_NOT_FOUND, and no child, if it cannot be started. */
kb_status kb_process_start(const kb_start_desc *desc, pid_t *child);

/* Like fork(), after flushing stdio. None of our signal handlers runs in the child, which gets
 * `orphan_signal` (0 for none) when the calling thread ends. */
pid_t kb_fork(int orphan_signal);

/* Waits for a child's end, and gives its status as waitpid() does; -1 if there is no such child. */
int kb_process_wait(pid_t child);

typedef struct {
    const char *const *argv; /* argv[0] is looked up in PATH */
    const void *input;       /* its standard input */
    size_t input_size;
    unsigned cpu_seconds; /* it is killed past this; 0 for no limit */
    size_t memory_limit;  /* bytes of data; 0 for no limit */
    size_t output_limit;  /* bytes kept of each stream; 0 for no limit */
} kb_process_desc;

typedef struct {
    int exit_code; /* -1 if a signal ended it */
    int signal;
    kb_text output, errors;
} kb_process_result;

/* KB_NOT_FOUND if it cannot be started. Free the result either way. */
kb_status kb_process_run(const kb_process_desc *desc, kb_process_result *result);
void kb_process_result_free(kb_process_result *result);

/* The cores that this process may use: its affinity, and its cgroup's quota rounded up. */
unsigned kb_core_count(void);

/* Seconds on a clock that never goes back. */
double kb_now(void);

#endif
