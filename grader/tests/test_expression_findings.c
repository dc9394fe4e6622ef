/* A fault in a kernel made from expressions is explained in terms of those expressions. */
#include <string.h>

#include "base/base.h"
#include "judging.h"

#define SOLUTION "solutions/07-elementwise-reduce-scan/saxpy/saxpy.c"

static const struct {
    const char *old, *new, *kind;
    verdict verdict;
    const char *message, *advice;
} EDITS[] = {
    {"a * x[i]", "b * x[i]", "compile", VERDICT_COMPILE_ERROR,
     "y[i] = b * x[i] + y[i]\n           ^", NULL},
    {".count = n", ".count = 4 * n", "out-of-bounds", VERDICT_UNSAFE, "in .operation, ", ".count"},
    {"\"y[i] =", "\"y[0] =", "race", VERDICT_UNSAFE, "in .operation, ", "every i at once"},
};

START_TEST(a_finding_names_the_expression)
{
    NEEDS_SIMULATOR();
    const judge_result *result = judged((judge_request){
        .exercise = exercise_named("saxpy"),
        .host_path = file_edited(SOLUTION, "saxpy.c", EDITS[_i].old, EDITS[_i].new),
        .language = KB_OPENCL,
    });
    assert_ruled(result, EDITS[_i].verdict, EDITS[_i].kind, 0);
    assert_contains(result->findings[0].message, EDITS[_i].message);
    const char *advice = EDITS[_i].advice;
    if (advice)
        assert_contains(result->findings[0].advice, advice);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("expression findings");
    TCase *tests = tcase_create("expression findings");
    tcase_add_loop_test(tests, a_finding_names_the_expression, 0, KB_COUNT(EDITS));
    suite_add_tcase(suite, tests);
    return suite;
}
