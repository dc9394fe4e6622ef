/* Calls spec_review(), and serves the calls by which it names lines and runs its helper. */
#ifndef GRADER_JUDGE_DIAGNOSE_REVIEW_H
#define GRADER_JUDGE_DIAGNOSE_REVIEW_H

#include "judge/build/build_dir.h"

/* What spec_fault() and a failed helper have to say goes to `r`; the other rules stay in `c`. */
void call_spec_review(build_dir *builds, const source_file *host, spec_case *c, const spec_run *run,
                      decision *r);

#endif
