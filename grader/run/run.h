/* `kernelbook run`: an ordinary CUDA or OpenCL program, on the simulator and unconfined.
 * Build it with run_build(); run_program() then runs it, and gives what it found. */
#ifndef GRADER_RUN_RUN_H
#define GRADER_RUN_RUN_H

#include "compat/compat.h"
#include "toolchain/toolchain.h"

typedef enum { BUILD_DONE, BUILD_FAULTY, BUILD_NOT_CHECKED } build_outcome;

/* Builds in `folder`, and says on standard error what went wrong. `sources` ends with NULL. A
 * failure's finding is added to the record. */
build_outcome run_build(recipe *r, const char *const *sources, const char *folder,
                        const char *program, kb_record *record);

typedef struct {
    const char *path;        /* looked up in PATH unless it has a slash */
    const char *const *argv; /* what the program sees */
    const char *tools, *folder;
    bool profile, no_checks;
    const char *thread;         /* BLOCK,THREAD, or NULL */
    const char *const *allowed; /* each KIND or KIND:LINE */
    size_t allowed_count;
} run_request;

typedef struct {
    bool has_run;
    int status; /* as a shell gives it: 128 + the signal, if there was one */
    int signal;
    kb_record record;
} run_result;

/* KB_NOT_FOUND if the program cannot be started. Free the record either way. */
kb_status run_program(const run_request *request, run_result *out);

/* A malloc'd copy of the record's findings, worded and with their lines of source. */
kb_finding *run_worded_findings(const kb_record *record);

enum { RUN_JSON_FORMAT = 1 };

/* The malloc'd text of `run --json`, given those. */
char *run_json(const run_result *result, const kb_finding *findings, int exit_status);

#endif
