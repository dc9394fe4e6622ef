/* A machine that runs short costs a student nothing, and a student's own fault stays theirs.
 * slow_shortage.c has the whole sweep. */
#include "tests/sweeps.h"
#include "tests/teaching.h"

static const machine usual = {0};

static const struct {
    scenario_name scenario;
    shortage_kind kind;
    size_t sample;
} samples[] = {
    {CHECKING_A_KERNEL, SHORT_OF_MEMORY, 2},
    {GRADING_A_ZIP_WITH_HOST_CODE, SHORT_OF_DESCRIPTORS, 2},
    {GRADING_A_ZIP_WITH_HOST_CODE, KILLED_FROM_OUTSIDE, 2},
    {GRADING_A_WHOLE_PROGRAM, SHORT_OF_DISK, 1},
    {GRADING_A_CLASS, SHORT_OF_DISK, 2},
    {GRADING_A_CLASS, SHORT_OF_PROCESSES, 2},
    {REGRADING_OVER_AN_EDIT, SHORT_OF_DISK, 4},
    {RESETTING, SHORT_OF_DISK, 0},
};

START_TEST(a_sample_of_shortages_costs_a_user_nothing)
{
    sweep(samples[_i].scenario, samples[_i].kind, samples[_i].sample);
}

static const struct {
    const char *statements, *verdict, *kind;
} own_faults[] = {
    {"static char mib[1 << 20]; int fd = creat(\"big\", 0600); for (;;) write(fd, mib, sizeof "
     "mib);",
     "crash", "output-limit"},
    {"fputs(\"No space left on device\\n\", stderr); return KB_NO_MEMORY;", "wrong",
     "runtime-error"},
    {"raise(SIGKILL); kill(getpid(), SIGKILL); abort();", "crash", "crash"},
    {"\n#error cannot open file: Too many open files\n", "compile-error", "compile"},
};

START_TEST(a_students_own_fault_stays_theirs)
{
    NEEDS_MACHINE(usual);
    submit_host("#include <signal.h>", own_faults[_i].statements);
    const grade_run *run = grade_add(usual, "sim");
    assert_graded(run, own_faults[_i].verdict, own_faults[_i].kind);
}

START_TEST(a_failure_that_does_not_come_again_is_not_scored)
{
    NEEDS_MACHINE(usual);
    submit_host("", "if (open(\"once\", O_CREAT | O_EXCL, 0600) >= 0) abort();");
    const grade_run *run = grade_add(usual, "sim");
    assert_graded(run, "not-checked", "not-checked");
    assert_has(run->output, "failed once (crash)");
}

START_TEST(a_low_limit_on_file_size_is_the_machines)
{
    NEEDS_MACHINE(usual);
    submit_host("", "");
    assert_says(
        3, "ulimit -f 200; '" KB_BUILD_DIR "/kernelbook' check add student/add.c student/add.cl",
        "File too large");
}

START_TEST(a_truncated_cache_entry_only_misses)
{
    NEEDS_MACHINE(usual);
    put_file("student/add.cl", ADD_KERNEL(ADDS_RIGHT));
    grade_add(usual, "sim");
    typed("[ $(find cache -type f | wc -l) -ge 3 ]; find cache -type f -exec truncate -s -3 {} +");
    const grade_run *run = grade_add(usual, "sim");
    assert_graded(run, "pass", "");
    ck_assert(number_in(run->json, "score") == 10);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("shortage");
    TCase *swept = tcase_create("sample"), *tests = tcase_create("blame");
    tcase_add_checked_fixture(swept, set_up_course, NULL);
    tcase_add_checked_fixture(tests, set_up_course, NULL);
    tcase_add_loop_test(swept, a_sample_of_shortages_costs_a_user_nothing, 0, KB_COUNT(samples));
    tcase_add_loop_test(tests, a_students_own_fault_stays_theirs, 0, KB_COUNT(own_faults));
    tcase_add_test(tests, a_failure_that_does_not_come_again_is_not_scored);
    tcase_add_test(tests, a_low_limit_on_file_size_is_the_machines);
    tcase_add_test(tests, a_truncated_cache_entry_only_misses);
    suite_add_tcase(suite, swept);
    suite_add_tcase(suite, tests);
    return suite;
}
