/* Runs a helper program to its end. */
#ifndef KB_BASE_PROCESS_H
#define KB_BASE_PROCESS_H

#include "base/text.h"
#include "kb.h"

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

#endif
