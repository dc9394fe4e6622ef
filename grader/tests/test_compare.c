/* The judge's parts that run no process: tolerances, mismatches, compiler logs, speed marks. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "judge/build/build.h"
#include "judge/diagnose/checks.h"
#include "judge/judge.h"
#include "judging.h"

static const size_t LENGTHS[] = {2, 7, 256, 2048, 100000};

static int ascending(const void *left, const void *right)
{
    float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

static float serial_sum(const float *x, size_t n)
{
    float sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += x[i];
    return sum;
}

static float tree_sum(const float *x, size_t n)
{
    return n == 1 ? x[0] : tree_sum(x, n / 2) + tree_sum(x + n / 2, n - n / 2);
}

static float *random_terms(size_t n, uint64_t seed, spec_value *sum)
{
    float *x = kb_alloc(n, sizeof *x);
    kb_fill fill = {KB_FILL_UNIFORM, KB_F32, seed % 2 ? 0 : -0.75, 1.25, seed};
    kb_fill_bytes(&fill, 0, n * sizeof *x, x);
    for (size_t i = 0; i < n; i++)
        spec_add(sum, x[i]);
    return x;
}

START_TEST(any_order_of_addition_is_accepted)
{
    size_t n = LENGTHS[_i];
    for (uint64_t seed = 0; seed < 4 + 20000 / n; seed++) {
        spec_value sum = {0};
        float *x = random_terms(n, seed, &sum);
        ck_assert(value_is_right(KB_F32, serial_sum(x, n), &sum));
        ck_assert(value_is_right(KB_F32, tree_sum(x, n), &sum));
        qsort(x, n, sizeof *x, ascending);
        ck_assert(value_is_right(KB_F32, serial_sum(x, n), &sum));
        free(x);
    }
}
END_TEST

START_TEST(nan_zero_and_half_precision_are_not)
{
    size_t n = LENGTHS[_i];
    int halves_accepted = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        spec_value sum = {0};
        free(random_terms(n, seed, &sum));
        ck_assert(!value_is_right(KB_F32, NAN, &sum) && !value_is_right(KB_F32, INFINITY, &sum));
        ck_assert(!value_is_right(KB_F32, 0, &sum));
        double step = ldexp(1, ilogb(sum.value) - 10);
        halves_accepted += value_is_right(KB_F32, round(sum.value / step) * step, &sum);
    }
    ck_assert_int_lt(halves_accepted, 10);
}
END_TEST

START_TEST(small_whole_numbers_are_exact)
{
    spec_value sum = {0};
    for (int i = 0; i < 1000; i++)
        spec_add(&sum, i % 7 - 2);
    ck_assert(value_is_right(KB_F32, sum.value, &sum));
    ck_assert(!value_is_right(KB_F32, nextafterf((float)sum.value, 0), &sum));
    spec_value wrapped = spec_exactly(-1);
    ck_assert(value_is_right(KB_U32, UINT32_MAX, &wrapped));
}
END_TEST

static spec_value answer(size_t index)
{
    return spec_exactly(1.5 + (double)(kb_mix(1, index) % 100000));
}

static void one_output(spec_case *c)
{
    size_t rows = spec_size(c, "rows"), cols = spec_size(c, "cols");
    spec_output(c, "y", KB_F32, rows * cols, .cols = rows > 1 ? cols : 0, .expect = answer);
}

static const struct {
    const char *pattern;
    size_t rows, cols;
} SHAPES[] = {
    {"nothing-written", 1, 1000}, {"missed-tail", 1, 1000},     {"missed-tail", 40, 50},
    {"first-group-only", 1, 999}, {"first-group-only", 40, 50}, {"elements-as-bytes", 1, 1000},
    {"transposed", 7, 9},         {"shifted-by-one", 1, 300},   {"rounding", 1, 300},
    {"wrong-tail", 1, 70},        {"gaps", 300, 5000},          {"all-zero", 1, 20},
    {"fractions-lost", 1, 30},
};

/* What the mistake leaves in an element; NAN for nothing. The groups are 16 by 16. */
static double made_by(const char *pattern, size_t rows, size_t cols, size_t i)
{
    double right = answer(i).value;
    size_t row = i / cols, col = i % cols;
    const struct {
        const char *pattern;
        double value;
    } values[] = {
        {"missed-tail", col < cols / 16 * 16 ? right : NAN},
        {"first-group-only", row < 16 && col < 16 ? right : NAN},
        {"elements-as-bytes", i < cols / 4 ? right : NAN},
        {"transposed", answer(i % rows * cols + i / rows).value},
        {"shifted-by-one", answer(i + 1).value},
        {"rounding", right * 1.0005},
        {"wrong-tail", i < 64 ? right : -right},
        {"gaps", i % 2 ? right : NAN},
        {"all-zero", 0},
        {"fractions-lost", trunc(right)},
    };
    for (size_t v = 0; v < KB_COUNT(values); v++)
        if (strcmp(values[v].pattern, pattern) == 0)
            return values[v].value;
    return NAN;
}

START_TEST(a_mismatch_is_named_and_drawn)
{
    size_t rows = SHAPES[_i].rows, cols = SHAPES[_i].cols, unwritten = 0;
    exercise_case params = {.param_count = 2, .params = {{"rows", rows}, {"cols", cols}}};
    spec_case *c = spec_case_create(&(spec_functions){.setup = one_output}, &params, 1);
    case_array *y = &c->arrays[0];
    y->got = case_array_initial(y);
    for (size_t i = 0; i < rows * cols; i++) {
        double value = made_by(SHAPES[_i].pattern, rows, cols, i);
        unwritten += isnan(value) != 0;
        if (!isnan(value))
            element_store(KB_F32, y->got, i, value);
    }
    decision r = {0};
    kb_call launch = {.groups = {kb_groups_for(cols, 16), kb_groups_for(rows, 16), 1},
                      .threads = {16, 16, 1}};
    ck_assert(!compare_output(y, &launch, KB_CUDA, &r));
    ck_assert_pstr_eq(r.findings[0].pattern, SHAPES[_i].pattern);
    ck_assert(!strpbrk(r.findings[0].message, "{}") && !strstr(r.findings[0].message, "group"));
    ck_assert(!r.findings[0].advice || !strstr(r.findings[0].advice, "group"));
    const kb_mismatch_map *map = r.findings[0].map;
    ck_assert_uint_eq(map->unwritten, unwritten);
    ck_assert_uint_eq(map->right + map->wrong + map->unwritten, rows * cols);
    ck_assert(map->width <= 64 && map->height <= 16);
    ck_assert_int_eq(strchr(map->cells, KB_CELL_UNWRITTEN) != NULL, unwritten > 0);
    ck_assert_int_eq(strchr(map->cells, KB_CELL_WRONG) != NULL, map->wrong > 0);
    decision_free(&r);
    spec_case_free(c);
}
END_TEST

static spec_value large_count(size_t index)
{
    return spec_exactly(30000001 + 2 * (double)index);
}

static void counts(spec_case *c)
{
    spec_output(c, "y", KB_U32, 256, .expect = large_count);
}

static const struct {
    const char *pattern;
    bool starts_at_zero;
    double error; /* of the last ten */
} COUNTS[] = {{"too-low", true, -9000}, {"through-float", false, 1}, {NULL, true, 9000}};

START_TEST(wrong_counts_are_not_taken_for_a_tail)
{
    spec_case *c = spec_case_create(&(spec_functions){.setup = counts}, &(exercise_case){0}, 1);
    case_array *y = &c->arrays[0];
    if (COUNTS[_i].starts_at_zero)
        y->array.fill = (kb_fill){.kind = KB_FILL_INTEGERS, .element = KB_U32};
    y->got = kb_alloc(y->size, 1);
    for (size_t i = 0; i < 256; i++)
        element_store(KB_U32, y->got, i, large_count(i).value + (i < 246 ? 0 : COUNTS[_i].error));
    decision r = {0};
    ck_assert(
        !compare_output(y, &(kb_call){.groups = {3, 1, 1}, .threads = {256, 1, 1}}, KB_OPENCL, &r));
    ck_assert_pstr_eq(r.findings[0].pattern, COUNTS[_i].pattern);
    decision_free(&r);
    spec_case_free(c);
}
END_TEST

static const char *const LOGS[] = {
    "add.cl:2:7: error: no such thing\n  two\n      ^\n1 error generated.\n",
    "/tmp/1/add.cl(2): error: no such thing\n",
    "error: add.cl:2:7: no such thing\n",
    "prelude.h:90:1: error: no such thing\nadd.cl:2:7: note: called here\n",
};

START_TEST(each_compilers_errors_find_their_line)
{
    submission s = {.kernel = {"add.cl", "try.cl", "one\ntwo\n"}, .host.name = "add.c"};
    decision r = {0};
    decide_compile_errors(&s, &s.kernel, LOGS[_i], &r);
    ck_assert_uint_eq(r.count, 1);
    ck_assert_str_eq(r.findings[0].message, "no such thing");
    ck_assert_str_eq(r.findings[0].places[0].file, "try.cl");
    ck_assert_str_eq(r.findings[0].places[0].source, "two");
    ck_assert_ptr_null(r.findings[0].advice);
    decision_free(&r);
}
END_TEST

START_TEST(a_call_that_fits_no_overload_is_explained)
{
    submission s = {
        .language = KB_OPENCL, .kernel = {"add.cl", "add.cl", "one\n"}, .host.name = "add.c"};
    decision r = {0};
    decide_compile_errors(&s, &s.kernel,
                          "add.cl:1:1: error: no matching function for call to 'atomic_add'\n"
                          "add.cl:1:1: error: call to 'abs' is ambiguous\n",
                          &r);
    ck_assert_uint_eq(r.count, 2);
    for (size_t i = 0; i < r.count; i++)
        ck_assert(r.findings[i].advice && strstr(r.findings[i].advice, "their types"));
    decision_free(&r);
}
END_TEST

START_TEST(speed_marks_fall_smoothly_past_the_margin)
{
    ck_assert_double_eq(judge_speed_share(1, 100), 1);
    ck_assert_double_eq(judge_speed_share(120, 100), 1);
    ck_assert_double_eq_tol(judge_speed_share(240, 100), 0.5, 1e-12);
    for (int time = 120; time < 5000; time++) {
        double fall = judge_speed_share(time, 100) - judge_speed_share(time + 1, 100);
        ck_assert(fall > 0 && fall < 0.01);
    }
}
END_TEST

START_TEST(a_prototype_says_how_to_pass_each_argument)
{
    prototype p;
    ck_assert_int_eq(prototype_parse("unsigned long f(kb_device *d, kb_device_info i, "
                                     "const float *x, size_t shape[2], kb_buffer *b, double n)",
                                     &p),
                     KB_OK);
    const param_passing passing[] = {PASS_DEVICE, PASS_MEMORY, PASS_MEMORY,
                                     PASS_MEMORY, PASS_BUFFER, PASS_NUMBER};
    ck_assert(p.returns == RETURNS_NUMBER && p.count == KB_COUNT(passing));
    for (size_t i = 0; i < p.count; i++)
        ck_assert(p.params[i].passing == passing[i] && p.params[i].by_value == (i == 1));
    const char *const bad[] = {"", "f(int n)", "int f(int)", "int f(int n", "int f(int a,)"};
    for (size_t i = 0; i < KB_COUNT(bad); i++)
        ck_assert_int_eq(prototype_parse(bad[i], &p), KB_INVALID);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("compare");
    TCase *tests = tcase_create("compare");
    tcase_add_loop_test(tests, any_order_of_addition_is_accepted, 0, KB_COUNT(LENGTHS));
    tcase_add_loop_test(tests, nan_zero_and_half_precision_are_not, 0, KB_COUNT(LENGTHS));
    tcase_add_test(tests, small_whole_numbers_are_exact);
    tcase_add_loop_test(tests, a_mismatch_is_named_and_drawn, 0, KB_COUNT(SHAPES));
    tcase_add_loop_test(tests, wrong_counts_are_not_taken_for_a_tail, 0, KB_COUNT(COUNTS));
    tcase_add_loop_test(tests, each_compilers_errors_find_their_line, 0, KB_COUNT(LOGS));
    tcase_add_test(tests, a_call_that_fits_no_overload_is_explained);
    tcase_add_test(tests, speed_marks_fall_smoothly_past_the_margin);
    tcase_add_test(tests, a_prototype_says_how_to_pass_each_argument);
    suite_add_tcase(suite, tests);
    return suite;
}
