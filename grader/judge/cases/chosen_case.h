/* The one case that --case or --size asks for. */
#ifndef GRADER_JUDGE_CASES_CHOSEN_CASE_H
#define GRADER_JUDGE_CASES_CHOSEN_CASE_H

#include "judge/judge.h"

/* KB_INVALID if there is no such visible case, or the size makes no sense. */
kb_status choose_case(const judge_request *request, exercise_case *out);

#endif
