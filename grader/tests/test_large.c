/* Sizes that run whole without the simulator's checks: the full size, and the large cases. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "judging.h"

#define ADD "solutions/03-add/add/add.cl"
#define STORE "c[i] = a[i] + b[i];"
#define PRODUCT "solutions/06-matmul/matmul-naive/matmul-naive.cl"
#define PRODUCT_STORE "c[row * n + col] = sum;"
enum { STORE_LINE = 10 };

static void resize(exercise_case *c, const char *sizes)
{
    c->param_count = 0;
    ck_assert_int_eq(case_parse_params(sizes, c), KB_OK);
}

/* An exercise's first case, and a full size that is quicker than its own. */
static exercise *cut_down(const char *name, const char *full)
{
    static exercise ex;
    static exercise_case cases[2];
    ex = *exercise_named(name);
    cases[0] = ex.cases[0];
    ex.cases = cases;
    ex.case_count = 1;
    resize(&ex.full, full);
    return &ex;
}

static const exercise *with_large_case(const char *sizes)
{
    exercise *ex = cut_down("add", "n=1");
    exercise_case *large = &ex->cases[ex->case_count++];
    *large = ex->cases[0];
    large->is_large = true;
    strcpy(large->name, "huge");
    resize(large, sizes);
    ex->speed_points = 0;
    return ex;
}

static const judge_result *add_with(const exercise *ex, const char *store, judge_request request)
{
    request.exercise = ex;
    request.kernel_path = file_edited(ADD, "add.cl", STORE, store);
    return judged(request);
}

static const result_group *last_group(const judge_result *result)
{
    return &result->groups[result->group_count - 1];
}

START_TEST(one_wrong_element_of_the_full_size_fails)
{
    NEEDS_SIMULATOR();
    const judge_result *result = add_with(
        cut_down("add", "n=9000001"), "c[i] = a[i] + b[i] + (i == 5432101);", (judge_request){0});
    assert_ruled(result, VERDICT_WRONG, "mismatch", 0);
    assert_contains(result->findings[0].message, "c[5432101]");
    ck_assert_int_eq(last_group(result)->status, GROUP_FAILED);
}
END_TEST

START_TEST(a_fault_outside_the_sample_has_its_line)
{
    static const struct {
        const char *store, *kind;
        verdict verdict;
    } faults[] = {
        {"c[i] = a[i] + b[i == 5432101 ? n : i];", "out-of-bounds", VERDICT_UNSAFE},
        {"{ " STORE " if (i == 5432101) ((__global float *)a)[i] = 0; }", "input-modified",
         VERDICT_UNSAFE},
        {"for (uchar k = 0; k < (i == 5432101 ? n : 1); k++) " STORE, "timeout", VERDICT_TIMEOUT},
    };
    NEEDS_SIMULATOR();
    const judge_result *result =
        add_with(cut_down("add", "n=9000001"), faults[_i].store, (judge_request){0});
    assert_ruled(result, faults[_i].verdict, faults[_i].kind, STORE_LINE);
}
END_TEST

START_TEST(a_large_case_counts_in_its_group)
{
    NEEDS_SIMULATOR();
    const exercise *ex = with_large_case("n=16777217");
    const judge_result *result = add_with(ex, "if ((float)i < n) " STORE, (judge_request){0});
    assert_ruled(result, VERDICT_WRONG, "mismatch", 0);
    assert_contains(result->findings[0].message, "c[16777216] was never written");
    ck_assert(result->group_count == 1 && result->groups[0].status == GROUP_FAILED);
    ck_assert(result->groups[0].passed == 1 && result->groups[0].total == 2);
}
END_TEST

START_TEST(a_large_failure_is_shown_at_the_least_size_that_has_it)
{
    NEEDS_SIMULATOR();
    const judge_result *result =
        add_with(with_large_case("n=4194304"), "c[i % 8192] = a[i] + b[i];", (judge_request){0});
    assert_ruled(result, VERDICT_UNSAFE, "race", STORE_LINE);
    ck_assert_str_eq(result->findings[0].case_text, "n = 16384");
}
END_TEST

START_TEST(a_hang_from_the_first_larger_size_on_is_no_slow_pass)
{
    NEEDS_SIMULATOR();
    const judge_result *result = add_with(
        with_large_case("n=4194304"),
        "{ uint k = 0; do " STORE " while ((k += 2) != 1 && n > 1); }", (judge_request){0});
    ck_assert_int_eq(result->verdict, VERDICT_TIMEOUT);
}
END_TEST

static void count_stage(void *context, judge_stage stage, const char *text)
{
    (void)text;
    ((unsigned *)context)[stage]++;
}

START_TEST(a_slow_answer_is_right_only_up_to_the_size_that_ran)
{
    NEEDS_SIMULATOR();
    unsigned stages[JUDGE_TAKING_LONG + 1] = {0};
    const judge_result *result =
        judged((judge_request){.exercise = cut_down("matmul-naive", "m=4096 n=4096 k=2000"),
                               .kernel_path = PRODUCT,
                               .on_stage = count_stage,
                               .context = stages});
    assert_ruled(result, VERDICT_PASS, NULL, 0);
    ck_assert_ptr_nonnull(result->checked_size);
    assert_contains(result->notes[result->note_count - 1], result->checked_size);
    ck_assert_int_eq(last_group(result)->status, GROUP_NOT_RUN);
    ck_assert(!(result->checks & CHECK_FULL_SIZE));
    ck_assert(stages[JUDGE_CONFIRMING] == 1 && stages[JUDGE_TAKING_LONG] > 0);
}
END_TEST

START_TEST(one_group_that_never_ends_is_stopped_long_before_the_launchs_limit)
{
    NEEDS_SIMULATOR();
    const judge_result *result = judged((judge_request){
        .exercise = cut_down("matmul-naive", "m=2048 n=2048 k=512"),
        .kernel_path = file_edited(PRODUCT, "product.cl", PRODUCT_STORE,
                                   "for (uint q = 1; row == 1617 && col == 333 && q; q += 2) "
                                   "sum += a[q % k]; " PRODUCT_STORE)});
    assert_ruled(result, VERDICT_TIMEOUT, "timeout", 18);
    assert_contains(result->findings[0].message, "30000000 warp instructions");
    assert_contains(result->findings[0].advice, "one group");
}
END_TEST

START_TEST(one_group_that_does_all_the_work_is_no_hang)
{
    NEEDS_SIMULATOR();
    const judge_result *result =
        add_with(with_large_case("n=8388608"), "for (; !get_global_id(0) && i < n; i++) " STORE,
                 (judge_request){0});
    assert_ruled(result, VERDICT_PASS, NULL, 0);
    ck_assert_ptr_null(result->checked_size);
}
END_TEST

/* It allocates 8 GiB, and copies an array into it so many times. Each byte also has a mark. */
START_TEST(only_memory_that_is_touched_counts_against_a_size)
{
    static const struct {
        const char *arrays, *checked_size;
    } uses[] = {{"1", NULL}, {"16", "n = 2097152"}};
    NEEDS_SIMULATOR();
    char *start = kb_format(
        "kb_buffer *spare; KB_TRY(kb_buffer_create(kb_kernel_device(kernel), "
        "&(kb_buffer_desc){.size = 8L << 30}, &spare)); for (long k = 0; k < %s; k++) "
        "KB_TRY(kb_buffer_copy(spare, a, &(kb_copy_desc){.size = 4L * n, .offset = 4L * n * k})); "
        "kb_device_finish(kb_kernel_device(kernel)); kb_buffer_destroy(spare); return kb_launch(",
        uses[_i].arrays);
    const char *host =
        file_edited("exercises/03-add/add/add.c", "add.c", "return kb_launch(", start);
    const judge_result *result =
        add_with(with_large_case("n=4194304"), STORE, (judge_request){.host_path = host});
    assert_ruled(result, VERDICT_PASS, NULL, 0);
    ck_assert_pstr_eq(result->checked_size, uses[_i].checked_size);
    free(start);
}
END_TEST

START_TEST(a_chosen_size_too_long_for_the_checks_runs_without_them)
{
    NEEDS_SIMULATOR();
    const judge_result *result = judged((judge_request){
        .exercise = exercise_named("matmul-naive"), .kernel_path = PRODUCT, .size = "1024"});
    assert_ruled(result, VERDICT_PASS, NULL, 0);
    assert_contains(result->notes[0], "only a sample");
}
END_TEST

START_TEST(freivalds_check_finds_one_element_that_is_slightly_off)
{
    static const char *const stores[] = {
        "c[row * n + col] = sum + (row == 617 && col == 333) * 0.01f;",
        "c[row * n + (row == 617 && col / 2 == 166 ? col ^ 1 : col)] = sum;",
        "if (row != 617 || col != 1000) " PRODUCT_STORE};
    NEEDS_SIMULATOR();
    const judge_result *result = judged((judge_request){
        .exercise = cut_down("matmul-naive", "m=1000 n=1001 k=130"),
        .kernel_path = file_edited(PRODUCT, "product.cl", PRODUCT_STORE, stores[_i])});
    assert_ruled(result, VERDICT_WRONG, "mismatch", 0);
    assert_contains(result->findings[0].message, "617");
}
END_TEST

START_TEST(halving_keeps_what_divides_both_sizes)
{
    exercise_case least = {0}, c = {.name = "full"};
    resize(&least, "rows=96 cols=7 low=1");
    resize(&c, "rows=4064 cols=13 low=64");
    ck_assert(exercise_case_halve(&c, &least));
    ck_assert(c.params[0].value == 2048 && c.params[1].value == 13 && c.params[2].value == 64);
    while (exercise_case_halve(&c, &least))
        ck_assert_double_eq(fmod(c.params[0].value, 32), 0);
    ck_assert(c.params[0].value == 128 && !*c.name);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("large");
    TCase *tests = tcase_create("large");
    tcase_add_test(tests, one_wrong_element_of_the_full_size_fails);
    tcase_add_loop_test(tests, a_fault_outside_the_sample_has_its_line, 0, 3);
    tcase_add_test(tests, a_large_case_counts_in_its_group);
    tcase_add_test(tests, a_large_failure_is_shown_at_the_least_size_that_has_it);
    tcase_add_test(tests, a_hang_from_the_first_larger_size_on_is_no_slow_pass);
    tcase_add_test(tests, a_slow_answer_is_right_only_up_to_the_size_that_ran);
    tcase_add_test(tests, one_group_that_never_ends_is_stopped_long_before_the_launchs_limit);
    tcase_add_test(tests, one_group_that_does_all_the_work_is_no_hang);
    tcase_add_loop_test(tests, only_memory_that_is_touched_counts_against_a_size, 0, 2);
    tcase_add_test(tests, a_chosen_size_too_long_for_the_checks_runs_without_them);
    tcase_add_loop_test(tests, freivalds_check_finds_one_element_that_is_slightly_off, 0, 3);
    tcase_add_test(tests, halving_keeps_what_divides_both_sizes);
    suite_add_tcase(suite, tests);
    return suite;
}
