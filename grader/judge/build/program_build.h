/* Builds an answer that is a whole CUDA or OpenCL program, with a main() of its own. */
#ifndef GRADER_JUDGE_BUILD_PROGRAM_BUILD_H
#define GRADER_JUDGE_BUILD_PROGRAM_BUILD_H

#include "judge/build/build_dir.h"

/* Like build_dir_build_host(). */
bool program_build(build_dir *builds, submission *s, judge_result *result, decision *r);

/* Puts a CUDA program's lowered kernels where the device process finds them. */
bool program_deliver_kernels(const submission *s, const char *device_dir, decision *r);

#endif
