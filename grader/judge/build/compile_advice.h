/* Says what a compiler's message means, for the slips that learners often make. */
#ifndef GRADER_JUDGE_BUILD_COMPILE_ADVICE_H
#define GRADER_JUDGE_BUILD_COMPILE_ADVICE_H

#include "judge/build/build.h"

/* NULL if there is nothing to add. `file` is the one that the message is about, or NULL. */
const char *compile_advice(const submission *s, const source_file *file, const char *message);

#endif
