/* Exercises whose answer is a whole raw CUDA or OpenCL program. It takes the host process's place:
 * our CUDA or OpenCL library in it speaks to the device process, and its arrays are files. */
#ifndef GRADER_JUDGE_EXECUTE_PROGRAM_RUN_H
#define GRADER_JUDGE_EXECUTE_PROGRAM_RUN_H

#include "judge/execute/binding.h"
#include "judge/execute/session.h"

/* The array of this name is the program's standard input, and no argument. */
#define PROGRAM_INPUT "stdin"

/* Runs it to its end, once the device process has the case's request. It fills in the record's
 * reply, output and host_fault, and the arrays' .got. False if it could not be started. */
bool program_run(session *s, const spec_case *c, const binding *bound, run_record *record,
                 decision *r);

/* Once the device process has answered: puts its findings and leftovers in that API's terms. */
void program_interpret(const session *s, run_record *record);

#endif
