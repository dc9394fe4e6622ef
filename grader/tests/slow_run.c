/* Every recorded program and its faulty twin, and the mistakes that those leave out. */
#include <glob.h>

#include "tests/running.h"

static glob_t programs;

START_TEST(prints_what_an_h100_prints)
{
    NEEDS_SIMULATOR();
    assert_prints_as_on_h100(programs.gl_pathv[_i]);
}
END_TEST

START_TEST(its_twin_gets_its_finding)
{
    NEEDS_SIMULATOR();
    assert_marked_findings(programs.gl_pathv[_i], true);
}
END_TEST

START_TEST(there_are_twenty)
{
    ck_assert_uint_ge(programs.gl_pathc, 20);
}
END_TEST

START_TEST(finds_the_hosts_own_mistakes)
{
    NEEDS_SIMULATOR();
    assert_marked_findings("grader/tests/run/host_mistakes.cu", false);
}
END_TEST

START_TEST(both_sides_share_the_cxx_library)
{
    NEEDS_SIMULATOR();
    assert_status(RUN("grader/tests/run/library.cu"), 0);
}
END_TEST

START_TEST(no_checks_gives_the_same_results_and_misses_a_race)
{
    NEEDS_SIMULATOR();
    ran result = RUN("--no-checks", PROGRAMS "/cuda/constant_filter.cu");
    assert_status(result, 0);
    assert_contains(result.output, "clipped to [-1, 0.25]: the count is 1863");
    assert_status(RUN("--no-checks", "-DFAULT", PROGRAMS "/cuda/dot_and_histogram.cu"), 0);
}
END_TEST

static const struct {
    const char *source, *says;
    int status;
} endings[] = {
    {"#include <cublas_v2.h>\nint main() { cublasHandle_t h; }\n", "header <cublas_v2.h>", 3},
    {"__device__ int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); }\n"
     "__global__ void k(int *p) { *p = f(100); }\n"
     "int main() { k<<<1, 1>>>(0); }\n",
     "not-checked: the simulator does not support recursion", 3},
    {"int main()\n{\n    return 0\n}\n", "t.cu:3: compile: expected ';'", 1},
    {"int main(int n, char **)\n{\n    *(volatile int *)(long)(n - 1) = 1;\n}\n",
     "t.cu:3: warning: crash: ", 139},
};

START_TEST(says_how_a_program_ended)
{
    NEEDS_SIMULATOR();
    ran result = RUN(file_holding("t.cu", endings[_i].source));
    assert_status(result, endings[_i].status);
    assert_contains(result.errors, endings[_i].says);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("run");
    TCase *recorded = tcase_create("recorded"), *others = tcase_create("others");
    glob(PROGRAMS "/*/*.{cu,c}", GLOB_BRACE, NULL, &programs);
    tcase_add_test(recorded, there_are_twenty);
    tcase_add_loop_test(recorded, prints_what_an_h100_prints, 0, (int)programs.gl_pathc);
    tcase_add_loop_test(recorded, its_twin_gets_its_finding, 0, (int)programs.gl_pathc);
    tcase_add_test(others, finds_the_hosts_own_mistakes);
    tcase_add_test(others, both_sides_share_the_cxx_library);
    tcase_add_test(others, no_checks_gives_the_same_results_and_misses_a_race);
    tcase_add_loop_test(others, says_how_a_program_ended, 0, sizeof endings / sizeof *endings);
    suite_add_tcase(suite, recorded);
    suite_add_tcase(suite, others);
    return suite;
}
