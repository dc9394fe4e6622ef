/* The state of one check, which its stages share, and the running of an exercise's cases.
 * Call list_groups() once, then judge_cases(); confirm_cases() repeats them on a real device. */
#ifndef GRADER_JUDGE_CASES_CASES_H
#define GRADER_JUDGE_CASES_CASES_H

#include "judge/diagnose/trial.h"
#include "judge/judge.h"

typedef struct {
    const judge_request *request;
    const exercise *exercise;
    judge_result *result;
    decision decision;
    build_dir build;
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
bool job_read_solution(job *j, decision *d);
bool job_open_solution(job *j, const char *device_id, session *out, decision *d);

/* Turns a failure of the solution into `not-checked`. Returns false. */
bool job_blame_solution(decision *d);

/* NULL if it cannot be opened. */
session *job_solution_sim(job *j, decision *d);

/* trial_run() under the instruction limit, which follows the solution's work on the same case. */
void job_run_trial(job *j, session *s, const exercise_case *params, trial_options options,
                   trial *out);

/* Runs a case again if the machine could have caused its failure, and leaves in `t` the outcome
 * that holds. */
void confirm_failure(session *s, const exercise_case *params, const trial_options *options,
                     trial *t);

/* ---- All the cases, smallest first ---- */

/* Adds every group of cases to the result, as not run. */
void list_groups(job *j);

/* The run that decides: with the rules, and a status for each group. */
bool judge_cases(job *j, session *s);

/* The run that a real device adds after a clean one on `sim`. */
bool confirm_cases(job *j, session *s);

/* Decides whether a failure on a real device counts, where `sim` found nothing. */
void weigh_disagreement(const session *s, decision *d);

const exercise_case *largest_visible_case(const job *j);

/* ---- The one case that --case or --size asks for ---- */

/* KB_INVALID if there is no such visible case, or the size makes no sense. */
kb_status choose_case(const judge_request *request, exercise_case *out);

#endif
