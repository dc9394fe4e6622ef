/* Whole checks of kernels: bad files, limits, hidden cases, speed and real devices. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "judge/cases/cases.h"
#include "judging.h"

#define SOLUTION "solutions/03-add/add/add.cl"
#define STORE "c[i] = a[i] + b[i];"
enum { STORE_LINE = 10 };

static const judge_result *add_with(const char *old, const char *new, judge_request request)
{
    request.exercise = exercise_named("add");
    request.kernel_path = file_edited(SOLUTION, "my try.cl", old, new);
    return judged(request);
}

static const struct {
    const char *old, *new, *kind;
    verdict verdict;
    unsigned line;
} EDITS[] = {
    {STORE, "c[i] = a[i] + d[i];", "compile", VERDICT_COMPILE_ERROR, STORE_LINE},
    {"void add", "void plus", "missing-kernel", VERDICT_COMPILE_ERROR, 0},
    {"int n)", "int n, int m)", "signature", VERDICT_COMPILE_ERROR, 0},
    {"int n)", "float n)", "signature", VERDICT_COMPILE_ERROR, 0},
    {STORE, "while (n) c[i] = 1;", "timeout", VERDICT_TIMEOUT, STORE_LINE},
    {STORE, "while (n) printf(\"again and again\\n\");", "output-limit", VERDICT_CRASH, STORE_LINE},
    {STORE, "c[i] = a[i] + b[i < 40000000 ? i : n];", "out-of-bounds", VERDICT_UNSAFE, STORE_LINE},
    {STORE, "do " STORE " while (n > 9000000);", "timeout", VERDICT_TIMEOUT, 0},
    {STORE, "for (int j = i % 256; j < n; j += 256) c[j] = a[j] + b[j];", "rule", VERDICT_WRONG, 0},
    {"get_global_id(0)", "get_global_id(0) & 0x1FFFFFF", "mismatch", VERDICT_WRONG, 0},
    {STORE, "c[i] = a[i] + b[i & 0xFFFFF];", "mismatch", VERDICT_WRONG, 0},
};

START_TEST(a_faulty_kernel_gets_its_verdict)
{
    NEEDS_SIMULATOR();
    const judge_result *result = add_with(EDITS[_i].old, EDITS[_i].new, (judge_request){0});
    assert_ruled(result, EDITS[_i].verdict, EDITS[_i].kind, EDITS[_i].line);
    ck_assert_double_eq(result->score, 0);
    ck_assert_int_eq(result->speed.source, SPEED_NONE);
    if (EDITS[_i].line) {
        ck_assert_str_eq(result->findings[0].places[0].file, "my try.cl");
        assert_contains(result->findings[0].places[0].source, EDITS[_i].new);
    }
}
END_TEST

START_TEST(a_function_of_a_later_opencl_is_explained)
{
    NEEDS_SIMULATOR();
    const judge_result *result =
        add_with(STORE, "c[i] = work_group_reduce_add(a[i]);", (judge_request){0});
    assert_ruled(result, VERDICT_COMPILE_ERROR, "compile", STORE_LINE);
    assert_contains(result->findings[0].advice, "OpenCL 2.0");
}
END_TEST

START_TEST(a_file_that_is_no_source_gets_a_verdict)
{
    judge_request request = {.exercise = exercise_named("add")};
    request.kernel_path = file_holding("add.cl", " \n");
    assert_ruled(judged(request), VERDICT_MISSING, "missing", 0);
    request.kernel_path = "nowhere/add.cl";
    assert_ruled(judged(request), VERDICT_MISSING, "missing", 0);
    request.kernel_path = KB_BUILD_DIR "/obj/grader/judge/execute/wire.o";
    assert_ruled(judged(request), VERDICT_COMPILE_ERROR, "compile", 0);
}
END_TEST

START_TEST(the_solution_cannot_be_included)
{
    NEEDS_SIMULATOR();
    char *path = realpath(SOLUTION, NULL);
    char *text = kb_format("#include \"%s\"\n", path);
    judge_request request = {.exercise = exercise_named("add"),
                             .kernel_path = file_holding("add.cl", text)};
    assert_ruled(judged(request), VERDICT_COMPILE_ERROR, "compile", 1);
    free(text);
    free(path);
}
END_TEST

START_TEST(every_group_gets_a_status)
{
    NEEDS_SIMULATOR();
    const judge_result *result = add_with("get_global_id", "get_local_id", (judge_request){0});
    ck_assert_str_eq(result->findings[0].case_name, "ragged");
    ck_assert_int_eq(result->groups[0].status, GROUP_PASSED);
    for (size_t i = 1; i + 1 < result->group_count; i++)
        ck_assert_int_eq(result->groups[i].status, GROUP_FAILED);
    ck_assert_int_eq(result->groups[result->group_count - 1].status, GROUP_NOT_RUN);
}
END_TEST

START_TEST(a_failed_kernel_is_not_given_long_on_a_large_case)
{
    NEEDS_SIMULATOR();
    const judge_result *result =
        add_with(STORE, "for (i = 0; i < n; i++) " STORE, (judge_request){0});
    assert_ruled(result, VERDICT_WRONG, "rule", 0);
    ck_assert_str_eq(result->groups[2].name, "large");
    ck_assert_int_eq(result->groups[2].status, GROUP_NOT_RUN);
}
END_TEST

START_TEST(a_hidden_case_gives_its_line_but_no_data)
{
    NEEDS_SIMULATOR();
    const judge_result *result = add_with(
        STORE, "{ if (n == 7919) printf(\"%d\\n\", n); c[i + (n == 7919)] = a[i] + b[i]; }",
        (judge_request){0});
    assert_ruled(result, VERDICT_UNSAFE, "out-of-bounds", STORE_LINE);
    const kb_finding *finding = result->findings;
    ck_assert(!strstr(finding->message, "791") && !strstr(finding->case_text, "791"));
    ck_assert(!finding->case_name && !finding->places[0].label && !result->output);
}
END_TEST

START_TEST(a_hidden_case_names_its_rule_but_shows_no_values)
{
    NEEDS_SIMULATOR();
    const judge_result *result =
        add_with(STORE, "{ " STORE " if (n == 770) c[0] = a[0] + b[0]; }", (judge_request){0});
    assert_ruled(result, VERDICT_WRONG, "rule", 0);
    assert_contains(result->findings->message, "threads repeat one another's work");
    ck_assert(!strpbrk(result->findings->message, "0123456789"));
    result = add_with(STORE, "c[i] = a[i] + b[i] * (n == 770 ? i : 1);", (judge_request){0});
    assert_ruled(result, VERDICT_WRONG, "mismatch", 0);
    ck_assert(!result->findings->values && !result->findings->map);
}
END_TEST

START_TEST(one_case_shows_one_threads_printf)
{
    NEEDS_SIMULATOR();
    const judge_result *result =
        add_with(STORE, "{ printf(\"%d of %d\\n\", i, n); " STORE " }",
                 (judge_request){.size = "300", .one_thread = true, .thread = {299}});
    assert_ruled(result, VERDICT_PASS, NULL, 0);
    ck_assert(result->partial && result->score == 0);
    ck_assert_str_eq(result->output, "299 of 300\n");
}
END_TEST

START_TEST(a_warning_has_its_line_and_costs_nothing)
{
    NEEDS_SIMULATOR();
    const judge_result *result = add_with(STORE, "{ n == 1; " STORE " }", (judge_request){0});
    ck_assert_double_eq(result->score, 10);
    ck_assert_uint_eq(result->warning_count, 1);
    ck_assert_uint_eq(result->warnings[0].places[0].line, STORE_LINE);
}
END_TEST

START_TEST(a_slow_pass_loses_only_speed_marks_whatever_the_seed)
{
    NEEDS_SIMULATOR();
    judge_request request = {.exercise = exercise_named("transpose"),
                             .kernel_path = "solutions/06-matmul/transpose/others/naive.cu"};
    const judge_result *result = judged(request);
    assert_ruled(result, VERDICT_PASS, NULL, 0);
    ck_assert(result->correctness_score == 6 && result->speed_score > 0 && result->speed_score < 3);
    ck_assert(result->speed.source == SPEED_MODEL && result->speed.bottleneck && result->compiler);
    double microseconds = result->speed.microseconds;
    request.seed = 99;
    ck_assert_double_eq(judged(request)->speed.microseconds, microseconds);
}
END_TEST

START_TEST(a_thousand_times_the_work_is_admitted)
{
    NEEDS_SIMULATOR();
    const judge_result *result =
        add_with(STORE, "for (int again = 0; again < 2000; again++) " STORE,
                 (judge_request){.size = "100000"});
    assert_ruled(result, VERDICT_PASS, NULL, 0);
}
END_TEST

START_TEST(visible_cases_work_without_the_solutions)
{
    NEEDS_SIMULATOR();
    exercise bare = *exercise_named("add");
    bare.solution_dir = NULL;
    while (bare.cases[bare.case_count - 1].hidden)
        bare.case_count--;
    const judge_result *result =
        judged((judge_request){.exercise = &bare, .kernel_path = SOLUTION});
    assert_ruled(result, VERDICT_PASS, NULL, 0);
    ck_assert(result->score == 6 && result->max_score == 6 && result->note_count == 2);
}
END_TEST

START_TEST(without_the_simulator_only_a_real_device_judges)
{
    setenv("KB_LOWER", "/nowhere/kb-lower", 1);
    assert_ruled(add_with("+", "+", (judge_request){0}), VERDICT_NOT_CHECKED, "not-checked", 0);
    const judge_result *result =
        add_with(STORE, "c[i] = a[i];", (judge_request){.device = "opencl"});
    SKIP_UNLESS(result->device_name, "there is no OpenCL device");
    assert_ruled(result, VERDICT_WRONG, "mismatch", 0);
    ck_assert_uint_eq(result->checks, CHECK_OUTPUTS | CHECK_RULES | CHECK_DEVICE);
    assert_contains(result->notes[0], "outputs alone");
}
END_TEST

START_TEST(a_cpu_that_disagrees_is_not_the_judge)
{
    NEEDS_SIMULATOR();
    const char *only_right_on_sim = "c[i] = a[i] + b[i]\n#ifdef __x86_64__\n+ 1\n#endif\n"
                                    "#ifdef __aarch64__\n+ 1\n#endif\n;";
    const judge_result *result =
        add_with(STORE, only_right_on_sim, (judge_request){.device = "opencl"});
    SKIP_UNLESS(result->device_name && result->speed.source != SPEED_MEASURED,
                "there is no OpenCL device that is a CPU");
    assert_ruled(result, VERDICT_NOT_CHECKED, "not-checked", 0);
    assert_contains(result->findings[0].message, "disagrees");
}
END_TEST

START_TEST(a_gpu_is_believed_but_its_compiler_and_clock_are_not)
{
    static const verdict outcomes[][2] = {{VERDICT_WRONG, VERDICT_WRONG},
                                          {VERDICT_COMPILE_ERROR, VERDICT_NOT_CHECKED},
                                          {VERDICT_TIMEOUT, VERDICT_NOT_CHECKED}};
    static const session gpu = {.hello.info = {.type = KB_DEVICE_GPU}};
    for (size_t i = 0; i < KB_COUNT(outcomes); i++) {
        decision r = {0};
        decide(&r, outcomes[i][0], KB_FINDING_RULE, "it objects");
        weigh_disagreement(&gpu, &r);
        ck_assert_int_eq(r.verdict, outcomes[i][1]);
        decision_free(&r);
    }
}
END_TEST

START_TEST(usage_errors_are_not_verdicts)
{
    const judge_request requests[] = {
        {.language = KB_OPENCL, .device = "tpu"},
        {.language = KB_CUDA, .device = "opencl"},
        {.language = KB_OPENCL, .case_name = "prime"},
    };
    for (size_t i = 0; i < KB_COUNT(requests); i++) {
        judge_request request = requests[i];
        judge_result result;
        request.exercise = exercise_named("add");
        ck_assert_int_eq(judge_check(&request, &result), KB_INVALID);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("judge");
    TCase *tests = tcase_create("judge");
    tcase_add_loop_test(tests, a_faulty_kernel_gets_its_verdict, 0, KB_COUNT(EDITS));
    tcase_add_test(tests, a_function_of_a_later_opencl_is_explained);
    tcase_add_test(tests, a_file_that_is_no_source_gets_a_verdict);
    tcase_add_test(tests, the_solution_cannot_be_included);
    tcase_add_test(tests, every_group_gets_a_status);
    tcase_add_test(tests, a_failed_kernel_is_not_given_long_on_a_large_case);
    tcase_add_test(tests, a_hidden_case_gives_its_line_but_no_data);
    tcase_add_test(tests, a_hidden_case_names_its_rule_but_shows_no_values);
    tcase_add_test(tests, one_case_shows_one_threads_printf);
    tcase_add_test(tests, a_warning_has_its_line_and_costs_nothing);
    tcase_add_test(tests, a_slow_pass_loses_only_speed_marks_whatever_the_seed);
    tcase_add_test(tests, a_thousand_times_the_work_is_admitted);
    tcase_add_test(tests, visible_cases_work_without_the_solutions);
    tcase_add_test(tests, without_the_simulator_only_a_real_device_judges);
    tcase_add_test(tests, a_cpu_that_disagrees_is_not_the_judge);
    tcase_add_test(tests, a_gpu_is_believed_but_its_compiler_and_clock_are_not);
    tcase_add_test(tests, usage_errors_are_not_verdicts);
    suite_add_tcase(suite, tests);
    return suite;
}
