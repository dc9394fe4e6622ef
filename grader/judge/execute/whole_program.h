/* Exercises whose answer is a whole raw CUDA or OpenCL program. It takes the host process's place:
 * its door speaks to the device process, and its arrays are files. */
#ifndef GRADER_JUDGE_EXECUTE_WHOLE_PROGRAM_H
#define GRADER_JUDGE_EXECUTE_WHOLE_PROGRAM_H

#include "judge/execute/binding.h"
#include "judge/execute/session.h"

/* The array of this name is the program's standard input, and no argument. */
#define PROGRAM_INPUT "stdin"

/* ---- program_build.c ---- */

/* Like build_dir_build_host(). */
bool program_build(build_dir *builds, submission *s, judge_result *result, decision *r);

/* Puts a CUDA program's lowered kernels where the device process finds them. */
bool program_deliver_kernels(const submission *s, const char *device_dir, decision *r);

/* ---- program_run.c ---- */

/* Runs it to its end, once the device process has the case's request. It fills in the record's
 * reply, output and host_fault, and the arrays' .got. False if it could not be started. */
bool program_run(session *s, const spec_case *c, const binding *bound, run_record *record,
                 decision *r);

/* Once the device process has answered: puts its findings and leftovers in the door's terms. */
void program_interpret(const session *s, run_record *record);

#endif
