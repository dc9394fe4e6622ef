/* The files beside a solution that test its exercise: mistakes/ and others/. */
#ifndef GRADER_JUDGE_VERIFY_TEST_ANSWERS_H
#define GRADER_JUDGE_VERIFY_TEST_ANSWERS_H

#include "base/base.h"
#include "judge/judge.h"

typedef struct {
    char *name; /* "mistakes/no-guard.cl" */
    char *path;
    kb_language language;
    char *kernel_path, *host_path; /* what is not its own is the solution's, or NULL */
} test_answer;

/* A host file and a kernel file of one name are one answer. Returns how many there are. */
size_t test_answers_list(const exercise *ex, const char *folder, test_answer **out);
void test_answers_free(test_answer *all, size_t count);

/* Whether its "Expect:" comment names a pass. */
bool test_answer_should_pass(const test_answer *s);

/* Whether a result is what the answer's "Expect:" comment and "<- here" marks say. If not,
 * `claim` still says what was expected. */
bool test_answer_expects(const test_answer *s, const judge_result *result, kb_text *claim);

#endif
