/* The heart of `check`, for the other commands that check a learner's work. */
#ifndef GRADER_CLI_CHECK_H
#define GRADER_CLI_CHECK_H

#include "cli/chosen_files.h"
#include "study/study.h"

/* Judges the files and, if they are the workspace's, records a pass. Fails only on a usage error.
 * Free the result either way. */
kb_status check_and_record(const cli_book *book, const cli_options *options,
                           const chosen_files *files, judge_result *result);

/* What a result adds to a learner's progress. */
progress progress_from(const judge_result *result);

/* If the progress file was damaged or lost, checks every edited exercise to make it again. */
void rebuild_progress(const cli_book *book);

#endif
