/* Adds to results, and chooses between them. */
#ifndef GRADER_RESULT_RESULTS_H
#define GRADER_RESULT_RESULTS_H

#include "result/judge_result.h"

void result_note(judge_result *result, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Of the results for an answer in each language, whether `a` counts rather than `b`. */
bool result_is_better(const judge_result *a, const judge_result *b);

#endif
