/* The state of one check, which its stages share. */
#ifndef GRADER_JUDGE_CASES_JOB_H
#define GRADER_JUDGE_CASES_JOB_H

#include "judge/cases/trial.h"
#include "judge/judge.h"

typedef struct {
    const judge_request *request;
    const exercise *exercise;
    judge_result *result;
    decision decision;
    build_dir builds;
    submission learner;
    session sim, real; /* either may be unopened */
    submission solution;
    session solution_sim; /* both are made on first need */
    double deduction;
    decision deduction_reason;
} job;

void job_free(job *j);
void job_note(job *j, const char *format, ...) __attribute__((format(printf, 2, 3)));
result_group *job_group(job *j, const char *name, bool hidden);
trial_options job_trial_options(const job *j);

/* Takes over a failed trial's findings and, unless its case is hidden, its printf output. */
void job_adopt(job *j, trial *t, const exercise_case *params);

/* Whether there is a solution to compare with. The others need one. */
bool job_has_solution(const job *j);
bool job_read_solution(job *j, decision *r);
bool job_open_solution(job *j, const char *device_id, session *out, decision *r);

/* Turns a failure of the solution into `not-checked`. Returns false. */
bool job_blame_solution(decision *r);

/* NULL if it cannot be opened. */
session *job_solution_sim(job *j, decision *r);

/* trial_run() under the instruction limit, which follows the solution's work on the same case. */
void job_run_trial(job *j, session *s, const exercise_case *params, trial_options options,
                   trial *out);

#endif
