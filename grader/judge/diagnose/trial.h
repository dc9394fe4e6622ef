/* One case, run once and judged. trial_run() runs it in a session, and leaves a decision: the
 * first fault, else the first wrong output, else the first broken rule, else a pass. */
#ifndef GRADER_JUDGE_DIAGNOSE_TRIAL_H
#define GRADER_JUDGE_DIAGNOSE_TRIAL_H

#include "judge/execute/session.h"

typedef enum {
    COVER_WHOLE,  /* every group runs, and everything is compared */
    COVER_SAMPLE, /* some groups run, on `sim`, and what they wrote is compared */
    COVER_SPOTS,  /* every group runs, and seeded spots of the outputs are compared */
} trial_coverage;

typedef struct {
    trial_coverage coverage;
    uint64_t seed;
    bool review; /* apply the spec's rules */
    run_options run;
} trial_options;

/* What a sample that passed leaves in doubt. */
typedef struct {
    bool did_too_little; /* at its rate, the whole launch would not do the whole job */
    bool stopped_short;  /* it wrote nothing near the end of an output */
} sample_doubts;

typedef struct {
    decision decision;
    run_record run;
    sample_doubts doubts;
    bool needs_kernels; /* the answer must depend on what kernels compute */
    double deduction;   /* a share of the points for correctness */
    char *deduction_reason;
} trial;

void trial_run(session *s, const exercise_case *params, const trial_options *options, trial *out);
void trial_free(trial *t);

/* Says on each finding which case it was, and takes out what a hidden case must not give away. */
void decision_name_case(decision *d, const exercise_case *params);

#endif
