/* What a check found. */
#ifndef GRADER_RESULT_RESULT_H
#define GRADER_RESULT_RESULT_H

#include "result/decision.h"
#include "result/guesses.h"
#include "result/judge_result.h"
#include "result/results.h"
#include "result/sheet.h"

#endif
