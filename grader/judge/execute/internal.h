/* What session.c calls in the files beside it. */
#ifndef GRADER_JUDGE_EXECUTE_INTERNAL_H
#define GRADER_JUDGE_EXECUTE_INTERNAL_H

#include "judge/execute/session.h"

/* ---- Starting and ending the two processes ---- */

/* Also waits for its hello. */
bool start_device(session *s, decision *d);
bool start_host(session *s, decision *d);

typedef struct {
    const char *const *argv, *const *env;
    const char *folder;
    size_t file_size;
} host_start;

bool start_host_as(session *s, const host_start *how, decision *d);

/* Waits for either child. A sound host answers, or ends, before the device process does. */
bool host_speaks_first(const session *s);

/* Collects a host that has ended, or else stops it, and hangs up on the device process for it. */
void await_host_end(session *s, confine_result *end);

/* `end` may be NULL; otherwise free it. */
void stop_child(session_child *child, confine_result *end);

/* Stops both, and says why the device process no longer answers. Returns false. */
bool decide_device_lost(session *s, decision *d);

/* ---- Why a host process ended before it had answered ---- */

enum { HOST_CPU_SECONDS = 3, HOST_IDLE_SECONDS = 10, HOST_SILENT_SECONDS = 30 };
enum { HOST_MEMORY_MIB = 1024, HOST_DISK_MIB = 16, HOST_THREADS = 64 };

/* Returns false. */
bool decide_host_fault(const submission *s, const confine_result *end, decision *d);

/* ---- Binding the host function's parameters, by name, to a case's data ---- */

typedef struct {
    wire_call call;
    case_array *arrays[PROTOTYPE_MAX_PARAMS]; /* by parameter; NULL if it is no array */
} binding;

/* Adds the buffers and devices to `request`. What does not fit is a misuse of the case. */
void bind_arguments(const prototype *function, const char *exercise_name, spec_case *c,
                    binding *out, wire_request *request);

/* ---- Whole programs ---- */

/* The array of this name is the program's standard input, and no argument. */
#define PROGRAM_INPUT "stdin"

/* Runs it to its end, once the device process has the case's request. It fills in the record's
 * reply, output and host_fault, and the arrays' .got. False if it could not be started. */
bool program_run(session *s, const spec_case *c, const binding *bound, run_record *record,
                 decision *d);

/* Once the device process has answered: puts its findings and leftovers in that API's terms. */
void program_interpret(const session *s, run_record *record);

#endif
