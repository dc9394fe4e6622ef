/* Runs a command once for each call that a shortage could fail, and holds it to the promise that
 * our fault is never a student's: the result is the true one or is withheld, the user's own files
 * stay in place, and the next run, with the same cache and output folder, gives the true result. */
#ifndef GRADER_TESTS_SWEEPS_H
#define GRADER_TESTS_SWEEPS_H

#include "tests/grade_runs.h"
#include "tests/shortages.h"

typedef enum {
    CHECKING_A_KERNEL,
    GRADING_A_ZIP_WITH_HOST_CODE,
    GRADING_A_WHOLE_PROGRAM,
    GRADING_A_CLASS,
    REGRADING_OVER_AN_EDIT,
    RESETTING,
    SCENARIOS
} scenario_name;

/* In set_up_course()'s folder. Each call is failed once and for good, if `sample` is 0. Otherwise
 * only that many calls are, evenly spread, and each in one of the two ways. */
void sweep(scenario_name name, shortage_kind kind, size_t sample);

#endif
