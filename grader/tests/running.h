/* Runs `kernelbook run`, and holds a program to what its own comments expect. */
#ifndef GRADER_TESTS_RUNNING_H
#define GRADER_TESTS_RUNNING_H

#include "tests/judging.h"

#define PROGRAMS "runtime/tests/programs"

typedef struct {
    int status;
    const char *output, *errors; /* they live until the next run */
} ran;

/* The words after `run`. */
#define RUN(...) run_with((const char *[]){__VA_ARGS__, NULL})
ran run_with(const char *const *words);

void assert_status(ran result, int expected);

/* The findings must be exactly those that the file marks with a comment: "always: KIND" on their
 * lines. With `is_twin` it is built with -DFAULT, and must also get the one marked "<- KIND". */
ran assert_marked_findings(const char *path, bool is_twin);

/* The same without a twin, and its warnings must be exactly those marked "warns: KIND". */
ran assert_marked_warnings(const char *path);

/* Also compares what it prints with PROGRAMS/h100/NAME.txt. */
void assert_prints_as_on_h100(const char *source);

#endif
