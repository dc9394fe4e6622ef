/* What `kernelbook verify` proves, for every exercise of the book. */
#include <string.h>

#include "base/base.h"
#include "judge/judge.h"
#include "judging.h"

typedef struct {
    kb_text failures;
    size_t skipped;
} tally;

static void count_step(void *context, const verify_step *step)
{
    tally *seen = context;
    seen->skipped += step->outcome == VERIFY_SKIPPED;
    if (step->outcome == VERIFY_FAILED || strstr(step->claim, "runs whole"))
        kb_text_printf(&seen->failures, "\n%s: %s: %.200s", step->exercise->name, step->claim,
                       step->detail);
}

START_TEST(an_exercise_is_sound)
{
    NEEDS_SIMULATOR();
    tally seen = {0};
    verify_options options = {.is_quick = true, .on_step = count_step, .context = &seen};
    size_t failures = judge_verify(&whole_book()->exercises[_i], &options);
    ck_assert_msg(failures == 0 && seen.failures.length == 0, "%.3000s",
                  kb_text_string(&seen.failures));
    SKIP_UNLESS(!whole_book()->exercises[_i].missing_packages, "a package that it needs is absent");
    SKIP_UNLESS(seen.skipped == 0, "there is no OpenCL device to confirm the solution");
}
END_TEST

START_TEST(an_unsound_exercise_is_found_out)
{
    NEEDS_SIMULATOR();
    exercise solved_already = *exercise_named("greet");
    solved_already.solution_dir = solved_already.dir;
    tally seen = {0};
    verify_options options = {.sim_only = true, .on_step = count_step, .context = &seen};
    ck_assert_uint_eq(judge_verify(&solved_already, &options), 5);
    assert_contains(seen.failures.data, "starter compiles and fails: got pass");
    kb_text_free(&seen.failures);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("verify");
    TCase *tests = tcase_create("verify");
    tcase_add_loop_test(tests, an_exercise_is_sound, 0, (int)whole_book()->count);
    tcase_add_test(tests, an_unsound_exercise_is_found_out);
    suite_add_tcase(suite, tests);
    return suite;
}
