/* What a check found, as plain data. The judge fills it in, and every report is printed from it.
 *
 *   * A step of the judge gives its verdict with decide(), and may add advise().
 *   * The decision that stands becomes a judge_result, with the score and the groups of cases.
 *   * A grade_sheet holds one student's results for an assignment. */
#ifndef GRADER_RESULT_RESULT_H
#define GRADER_RESULT_RESULT_H

#include "result/decision.h"
#include "result/guesses.h"
#include "result/judge_result.h"
#include "result/results.h"
#include "result/sheet.h"

#endif
