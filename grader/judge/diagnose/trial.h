/* One case, run once and judged. trial_run() runs it in a session, and leaves a decision: the
 * first fault, else the first wrong output, else the first broken rule, else a pass. */
#ifndef GRADER_JUDGE_DIAGNOSE_TRIAL_H
#define GRADER_JUDGE_DIAGNOSE_TRIAL_H

#include "judge/execute/session.h"

typedef enum {
    COVER_WHOLE,  /* every group runs, and everything is compared */
    COVER_LARGE,  /* likewise, but `sim` checks only bounds, and outputs are compared in pieces */
    COVER_SAMPLE, /* some groups run, on `sim`, and what they wrote is compared */
    COVER_SPOTS,  /* on a real device, and only seeded spots of the outputs are compared */
} trial_coverage;

typedef struct {
    trial_coverage coverage;
    uint64_t seed;
    bool review;            /* apply the spec's rules */
    bool overlooks_hazards; /* a kernel's: only the outputs and the rules are judged */
    run_options run;
} trial_options;

typedef struct {
    decision decision;
    run_record run;
    bool did_too_little; /* at a sample's rate, the whole launch would not do the whole job */
    bool overran;        /* it reached a limit of instructions, and is not proved to be endless */
    bool is_too_large;   /* for COVER_LARGE to hold or compare, so nothing is decided */
    bool needs_kernels;  /* the answer must depend on what kernels compute */
    double deduction;    /* a share of the points for correctness */
    char *deduction_reason;
} trial;

void trial_run(session *s, const exercise_case *params, const trial_options *options, trial *out);
void trial_free(trial *t);

/* Says on each finding which case it was, and takes out what a hidden case must not give away. */
void decision_name_case(decision *d, const exercise_case *params);

#endif
