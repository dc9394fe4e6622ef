/* An exercise's helper: a trusted program that its spec runs, for what the simulator cannot judge.
 * It is built on first use, and confined, since its input comes from the learner. */
#ifndef GRADER_JUDGE_BUILD_HELPER_H
#define GRADER_JUDGE_BUILD_HELPER_H

#include "judge/build/build_dir.h"

/* Runs `helper INPUT OUTPUT`, which must exit with 0 and leave exactly `output_size` bytes.
 * Any failure is ours. */
bool helper_run(build_dir *builds, const void *input, size_t input_size, void *output,
                size_t output_size, decision *r);

#endif
