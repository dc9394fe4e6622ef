/* Turns a compiler's log into findings at the learner's lines. */
#ifndef GRADER_JUDGE_BUILD_COMPILER_LOG_H
#define GRADER_JUDGE_BUILD_COMPILER_LOG_H

#include "judge/build/submission.h"

/* Rules a compile error, with the first few errors; with the log's start if it shows none.
 * Returns false. */
bool rule_compile_errors(const submission *s, const source_file *file, const char *text,
                         decision *r);

/* Adds the first few warnings in the learner's files. */
void add_compiler_warnings(const submission *s, const char *text, judge_result *result);

#endif
