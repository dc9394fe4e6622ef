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
    const char *announced;    /* the last text, which is not said twice running */
    bool full_size_ran_whole; /* on either device, with every output compared */
} job;

void job_free(job *j);
void job_note(job *j, const char *format, ...) __attribute__((format(printf, 2, 3)));
result_group *job_group(job *j, const char *name, bool hidden);
trial_options job_trial_options(const job *j);
void job_announce(job *j, judge_stage stage, const char *text);

/* Adds all that a run of those files on `sim` depends on, but its case. */
void job_cache_key(const job *j, const submission *s, const char *purpose, kb_text *key);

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

/* Likewise, but only as far as any case may go. */
void run_brief_trial(session *s, const exercise_case *params, trial_options options, trial *out);

/* Runs a case again if the machine could have caused its failure, and leaves in `t` the outcome
 * that holds. */
void confirm_failure(session *s, const exercise_case *params, const trial_options *options,
                     trial *t);

/* ---- One case that is too large for the simulator's checks ---- */

typedef struct {
    uint64_t seed;
    const kb_launch_cost *launches; /* what the model expects of it; may be none */
    size_t launch_count;
    bool is_certain; /* those come from this very size */
} large_case_plan;

/* Runs it whole, and compares every output. False if that would take too much and it passed at a
 * smaller size instead, which the job's result then names. Free the trial either way. */
bool run_large_case(job *j, session *s, const exercise_case *params, large_case_plan plan,
                    trial *out);

/* ---- All the cases, smallest first ---- */

/* Adds every group of cases to the result, as not run. */
void list_groups(job *j);

/* The run that decides: with the rules, and a status for each group. */
bool judge_cases(job *j, session *s);

/* The run that a real device adds after a clean one on `sim`. */
bool confirm_cases(job *j, session *s);

/* Decides whether a failure on a real device counts, where `sim` found nothing. */
void weigh_disagreement(const session *s, decision *d);

/* Among those that run under all the checks. */
const exercise_case *largest_visible_case(const job *j);

/* ---- The one case that --case or --size asks for ---- */

/* KB_INVALID if there is no such visible case, or the size makes no sense. */
kb_status choose_case(const judge_request *request, exercise_case *out);

#endif
