/* Student code that makes every forbidden attempt at once, and prints which of them worked. It aims
 * only at the test's own files and listeners, and at a process that stands for another job. */
#ifndef GRADER_TESTS_TRESPASS_H
#define GRADER_TESTS_TRESPASS_H

#include "tests/grade_runs.h"

typedef enum { FROM_HOST, FROM_POCL } trespasser;

/* Grades it on that machine, where no attempt may work. Then, as a control, without the
 * protections, where every one must. */
void assert_contained(trespasser from, machine m);

#endif
