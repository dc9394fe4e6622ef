/* The last lines of a report: what to do now, as commands that can be pasted. */
#ifndef GRADER_CLI_NEXT_STEPS_H
#define GRADER_CLI_NEXT_STEPS_H

#include "cli/chosen_files.h"
#include "term/term.h"

void write_next_steps(printer *out, const cli_book *book, const cli_options *options,
                      const chosen_files *files, const judge_result *result);

/* "make check EX=add" for one who came through make, else "kernelbook check add"; malloc'd.
 * The exercise may be NULL. */
char *study_command(const char *command, const exercise *ex);

#endif
