/* Runs an exercise's cases, smallest first, and keeps the finding that names the cause best. */
#ifndef GRADER_JUDGE_CASES_CASES_H
#define GRADER_JUDGE_CASES_CASES_H

#include "judge/cases/job.h"

/* Adds every group of cases to the result, as not run. */
void list_groups(job *j);

/* The run that decides: with the rules, and a status for each group. */
bool judge_cases(job *j, session *s);

/* The run that a real device adds after a clean one on `sim`. */
bool confirm_cases(job *j, session *s);

/* Rules on a failure that a real device has, but `sim` had not. */
void weigh_disagreement(const session *s, decision *r);

const exercise_case *largest_visible_case(const job *j);

#endif
