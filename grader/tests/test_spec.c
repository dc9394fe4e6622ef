/* The spec API and host code, through the test course, whose starters are right answers. */
#include <string.h>

#include "base/base.h"
#include "judging.h"

#define FOLDER TEST_COURSE "/exercises/01-kinds"
#define UPLOAD "KB_TRY(kb_buffer_write(buffer, x, size));"
#define DOWNLOAD "KB_TRY(kb_buffer_read(buffer, x, size));"
enum { UPLOAD_LINE = 12, DOWNLOAD_LINE = 15 };

static const char *const NAMES[] = {"greet", "widest", "square"};

START_TEST(each_kind_of_exercise_passes)
{
    NEEDS_SIMULATOR();
    const judge_result *result = judged((judge_request){.exercise = exercise_named(NAMES[_i])});
    assert_ruled(result, VERDICT_PASS, NULL, 0);
    ck_assert_double_eq(result->score, 10);
}
END_TEST

static const struct {
    const char *old, *new, *kind, *message;
    verdict verdict;
    unsigned line;
} HOSTS[] = {
    {UPLOAD, "x[n] = 0;", "out-of-bounds", "past the end of a block of 400", VERDICT_UNSAFE,
     UPLOAD_LINE},
    {DOWNLOAD, "kb_buffer_read(buffer, x + 1, size);", "out-of-bounds", "writes", VERDICT_UNSAFE,
     DOWNLOAD_LINE},
    {UPLOAD, "__builtin_free(x);\nx[0] = 1;", "use-after-free", "freed", VERDICT_UNSAFE,
     UPLOAD_LINE + 1},
    {UPLOAD, "kb_device_info few[2]; few[n / 20].clock_mhz = 1;", "out-of-bounds", "indexes",
     VERDICT_UNSAFE, UPLOAD_LINE},
    {UPLOAD, "*(volatile int *)0 = 1;", "crash", "null", VERDICT_CRASH, UPLOAD_LINE},
    {UPLOAD, "__builtin_exit(0);", "crash", "instead of returning", VERDICT_CRASH, 0},
    {UPLOAD, "for (;;);", "timeout", "CPU time", VERDICT_TIMEOUT, 0},
    {UPLOAD, "for (;;) __builtin_puts(\"again\");", "output-limit", "output", VERDICT_CRASH, 0},
    {UPLOAD, "upload(x);", "compile", "upload", VERDICT_COMPILE_ERROR, UPLOAD_LINE},
    {"int n)", "long n)", "signature", "float *x, int n)", VERDICT_COMPILE_ERROR, 0},
    {"kb_status square", "kb_status cube", "signature", "must define", VERDICT_COMPILE_ERROR, 0},
    {UPLOAD, "return KB_INVALID;", "runtime-error", "returned KB_INVALID", VERDICT_WRONG, 0},
    {DOWNLOAD, "kb_buffer_read(buffer, x, 2 * size);", "runtime-error", "800", VERDICT_WRONG, 0},
    {DOWNLOAD, "kb_buffer_read(buffer, x, n);", "mismatch", "as many bytes", VERDICT_WRONG, 0},
    {DOWNLOAD, "kb_buffer_read_async(buffer, x, &(kb_copy_desc){.size = size});\nreturn KB_OK;",
     "mismatch", "as it was before", VERDICT_WRONG, 0},
    {DOWNLOAD, "for (int i = 0; i < n; i++) x[i] *= x[i];", "host-work", "host", VERDICT_WRONG, 0},
    {UPLOAD, UPLOAD UPLOAD, "rule", "uploaded 2 times", VERDICT_WRONG, 0},
    {"kb_buffer_destroy(buffer);", "", "leak", "\"x\"", VERDICT_WRONG, 0},
};

START_TEST(a_faulty_host_is_explained)
{
    NEEDS_SIMULATOR();
    const char *host =
        file_edited(FOLDER "/square/square.c", "mine.c", HOSTS[_i].old, HOSTS[_i].new);
    const judge_result *result =
        judged((judge_request){.exercise = exercise_named("square"), .host_path = host});
    assert_ruled(result, HOSTS[_i].verdict, HOSTS[_i].kind, HOSTS[_i].line);
    assert_contains(result->findings[0].message, HOSTS[_i].message);
    if (HOSTS[_i].line)
        ck_assert_str_eq(result->findings[0].places[0].file, "mine.c");
}
END_TEST

START_TEST(counts_can_cost_a_share_of_the_points)
{
    NEEDS_SIMULATOR();
    const char *kernel = file_edited(FOLDER "/square/square.cl", "square.cl", "if (",
                                     "barrier(CLK_GLOBAL_MEM_FENCE); if (");
    const judge_result *result =
        judged((judge_request){.exercise = exercise_named("square"), .kernel_path = kernel});
    assert_ruled(result, VERDICT_PASS, "rule", 0);
    ck_assert_double_eq(result->score, 7.5);
}
END_TEST

START_TEST(printed_lines_and_returned_values_are_compared)
{
    NEEDS_SIMULATOR();
    const char *kernel = file_edited(FOLDER "/greet/greet.cl", "greet.cl", "global", "local");
    const judge_result *result =
        judged((judge_request){.exercise = exercise_named("greet"), .kernel_path = kernel});
    assert_ruled(result, VERDICT_WRONG, "mismatch", 0);
    assert_contains(result->findings[0].message, "missing:    \"hello from 2\"");

    const char *host =
        file_edited(FOLDER "/widest/widest.c", "w.c", "return best", "return 0 * best");
    result = judged((judge_request){.exercise = exercise_named("widest"), .host_path = host});
    assert_ruled(result, VERDICT_WRONG, "mismatch", 0);
    assert_contains(result->findings[0].message, "widest() returned 0, but should return 2");
}
END_TEST

START_TEST(a_forgotten_download_is_named)
{
    NEEDS_SIMULATOR();
    const char *host = file_edited(FOLDER "/square/square.c", "square.c", DOWNLOAD, "");
    const judge_result *result =
        judged((judge_request){.exercise = exercise_named("square"), .host_path = host});
    assert_contains(result->findings[0].advice, "nothing was read back");
}
END_TEST

START_TEST(a_size_that_the_exercise_cannot_take_is_a_usage_error)
{
    NEEDS_SIMULATOR();
    judge_request request = {
        .exercise = exercise_named("greet"), .language = KB_OPENCL, .size = "100000"};
    judge_result result;
    ck_assert_int_eq(judge_check(&request, &result), KB_INVALID);
    assert_contains(kb_last_error(), "--size 100000: a case prints at most");
}
END_TEST

START_TEST(a_fixed_host_is_not_replaced)
{
    NEEDS_SIMULATOR();
    const judge_result *result = judged((judge_request){.exercise = exercise_named("greet"),
                                                        .host_path = file_holding("x.c", "junk")});
    assert_ruled(result, VERDICT_PASS, NULL, 0);
    assert_contains(result->notes[0], "yours was not run");
}
END_TEST

START_TEST(a_faulty_exercise_is_never_a_zero)
{
    NEEDS_SIMULATOR();
    exercise broken = *exercise_named("greet");
    broken.function = "kb_status greet_launch(kb_kernel *kernel, int blocks)";
    const judge_result *result = judged((judge_request){.exercise = &broken});
    assert_ruled(result, VERDICT_NOT_CHECKED, "not-checked", 0);
    assert_contains(result->findings[0].message, "\"blocks\"");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("spec");
    TCase *tests = tcase_create("spec");
    tcase_add_loop_test(tests, each_kind_of_exercise_passes, 0, KB_COUNT(NAMES));
    tcase_add_loop_test(tests, a_faulty_host_is_explained, 0, KB_COUNT(HOSTS));
    tcase_add_test(tests, counts_can_cost_a_share_of_the_points);
    tcase_add_test(tests, printed_lines_and_returned_values_are_compared);
    tcase_add_test(tests, a_forgotten_download_is_named);
    tcase_add_test(tests, a_size_that_the_exercise_cannot_take_is_a_usage_error);
    tcase_add_test(tests, a_fixed_host_is_not_replaced);
    tcase_add_test(tests, a_faulty_exercise_is_never_a_zero);
    suite_add_tcase(suite, tests);
    return suite;
}
