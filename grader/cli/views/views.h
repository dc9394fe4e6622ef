/* A learner's study in text, for the commands and for `watch` alike. */
#ifndef GRADER_CLI_VIEWS_VIEWS_H
#define GRADER_CLI_VIEWS_VIEWS_H

#include "cli/options.h"
#include "study/study.h"
#include "term/term.h"

/* Writes hints 1 to `last`, as they read in the languages. */
void hints_write(printer *out, const exercise *ex, int last, unsigned languages);

void tally_write_bar(printer *out, tally sum, size_t width);

/* "251 us modelled, 1.02x the reference's"; empty if there is none. */
kb_phrase tally_speed(progress_speed speed);

/* Every file that the exercise asks for, beside the reference. Where `columns` is too narrow for
 * that, one comes above the other; 0 means no limit. */
void solution_write(printer *out, const workspace *space, const exercise *ex, unsigned languages,
                    size_t columns);

/* The last lines of a report: what to do now, as commands that can be pasted. */
void write_next_steps(printer *out, const study_book *book, const cli_options *options,
                      const chosen_files *files, const judge_result *result);

/* "make check EX=add" for one who came through make, else "kernelbook check add"; malloc'd.
 * The exercise may be NULL. */
char *study_command(const char *command, const exercise *ex);

#endif
