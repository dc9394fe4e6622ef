/* A wrong sum is explained by its terms only where the values prove it, and its inputs are shown.
 */
#include <string.h>

#include "base/base.h"
#include "judge/diagnose/checks.h"
#include "judging.h"

static const spec_array *x;
static size_t cols;

static spec_value row_sum(size_t row)
{
    spec_value sum = {0};
    for (size_t col = 0; col < cols; col++)
        spec_add(&sum, spec_at(x, row * cols + col));
    return sum;
}

static void row_sums(spec_case *c)
{
    size_t rows = spec_size(c, "rows");
    cols = spec_size(c, "cols");
    x = spec_input(c, "x", KB_F32, rows * cols, .cols = cols);
    spec_output(c, "y", KB_F32, rows, .expect = row_sum);
}

typedef struct {
    size_t rows, cols;
    bool integers;
    size_t from, to; /* the terms that are added; past the end, the last one again */
    double stray;    /* the most that is added besides, at random */
} wrong_sums;

static decision judge_sums(wrong_sums how, uint64_t seed)
{
    exercise_case params = {
        .param_count = 3,
        .params = {{"rows", how.rows}, {"cols", how.cols}, {"integers", how.integers}}};
    spec_case *c = spec_case_create(&(spec_functions){.setup = row_sums}, &params, seed);
    case_array *y = spec_case_array(c, "y");
    y->got = case_array_initial(y);
    for (size_t row = 0; row < how.rows; row++) {
        double sum = spec_random(c, -how.stray, how.stray);
        for (size_t col = how.from; col < how.to; col++)
            sum += spec_at(x, row * cols + KB_MIN(col, cols - 1));
        element_store(KB_F32, y->got, row, how.integers ? round(sum) : sum);
    }
    decision d = {0};
    compare_output(y, NULL, KB_OPENCL, &d);
    spec_case_free(c);
    return d;
}

static const struct {
    wrong_sums how;
    const char *pattern, *seen;
} EXPLAINED[] = {
    {{1, 17, false, 0, 16}, "missing-terms", "the last of the sum's 17 terms is missing"},
    {{40, 35, true, 0, 32}, "missing-terms", "the last 3 of the sum's 35 terms are missing"},
    {{9, 40, false, 32, 40}, "missing-terms", "the first 32 of the sum's 40 terms are missing"},
    {{1, 1, false, 0, 256}, "repeated-term", "the sum's only term was added 256 times"},
    {{5, 20, false, 0, 32}, "repeated-term", "the sum's last term was added 13 times"},
};

START_TEST(missing_and_repeated_terms_are_counted)
{
    decision d = judge_sums(EXPLAINED[_i].how, 1);
    ck_assert_pstr_eq(d.findings[0].pattern, EXPLAINED[_i].pattern);
    assert_contains(d.findings[0].message, EXPLAINED[_i].seen);
    ck_assert(!strpbrk(d.findings[0].advice, "123456789"));
    assert_contains(d.findings[0].values, "x[0][");
    decision_free(&d);
}
END_TEST

/* Among many partial sums, or whole ones, some are bound to lie near any value. */
START_TEST(an_arbitrary_error_is_hardly_ever_blamed_on_terms)
{
    enum { TRIES = 300 };
    const size_t lengths[] = {3, 30, 300, 3000};
    int blamed = 0;
    for (uint64_t seed = 0; seed < TRIES; seed++) {
        size_t length = lengths[seed % KB_COUNT(lengths)];
        decision d = judge_sums((wrong_sums){1 + seed % 3, length, _i, 0, length, 20}, seed);
        blamed += d.count > 0 && d.findings[0].pattern && strstr(d.findings[0].pattern, "term");
        decision_free(&d);
    }
    ck_assert_int_le(blamed, TRIES / 100);
}
END_TEST

START_TEST(with_no_pattern_the_values_are_shown_and_no_advice)
{
    decision d = judge_sums((wrong_sums){2, 3, true, 0, 3, 1000}, 1);
    const kb_finding *finding = d.findings;
    ck_assert(!finding->pattern && !finding->advice);
    const char *const labels[] = {"x[0][0..2]", "x[1][0..2]", "y[0..1] is", "and should be"};
    for (size_t i = 0; i < KB_COUNT(labels); i++)
        assert_contains(finding->values, labels[i]);
    decision_free(&d);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("mismatch_terms");
    TCase *tests = tcase_create("mismatch_terms");
    tcase_add_loop_test(tests, missing_and_repeated_terms_are_counted, 0, KB_COUNT(EXPLAINED));
    tcase_add_loop_test(tests, an_arbitrary_error_is_hardly_ever_blamed_on_terms, 0, 2);
    tcase_add_test(tests, with_no_pattern_the_values_are_shown_and_no_advice);
    suite_add_tcase(suite, tests);
    return suite;
}
