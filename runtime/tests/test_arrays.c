/* Device arrays, on every back end. */
#include <math.h>
#include <stdlib.h>

#include "base/base.h"
#include "core/core.h"
#include "tests/targets.h"

enum { N = 4000 };

static kb_array from_fill(kb_device *dev, kb_shape shape, uint64_t seed, float *host)
{
    kb_array array;
    size_t count = shape.sides[0] * (shape.rank == 2 ? shape.sides[1] : 1);
    kb_fill_bytes(&(kb_fill){KB_FILL_INTEGERS, KB_F32, -9, 12, seed}, 0, count * sizeof *host,
                  host);
    EXPECT_OK(kb_array_from_host(dev, KB_FLOAT, shape, host, &array));
    return array;
}

START_TEST(arithmetic_matches_the_host)
{
    OPEN_TARGET(dev);
    static float x[N];
    static float y[N];
    static float got[N];
    kb_array a = from_fill(dev, KB_SHAPE(40, 100), 1, x);
    kb_array b = from_fill(dev, KB_SHAPE(40, 100), 2, y);
    kb_array c;
    EXPECT_OK(kb_array_op(&a, '*', &b, &c));
    EXPECT_OK(kb_scalar_op_array(3, '-', &c, &c));
    EXPECT_OK(kb_array_op_scalar(&c, '/', 4, &c));
    EXPECT_OK(kb_array_op(&a, '+', &c, &c));
    ck_assert(c.count == N && c.shape.rank == 2 && c.shape.sides[1] == 100);
    EXPECT_OK(kb_array_to_host(&c, got, sizeof got));
    for (int i = 0; i < N; i++)
        ck_assert_float_eq_tol(got[i], x[i] + (3 - x[i] * y[i]) / 4, 1e-4F);
    EXPECT_OK(kb_array_to_host(&a, got, sizeof got));
    ck_assert_mem_eq(got, x, sizeof x);
}
END_TEST

START_TEST(reductions_match_the_host)
{
    OPEN_TARGET(dev);
    static float x[N];
    static float y[N];
    static const size_t lengths[] = {0, 1, 300, N};
    for (size_t l = 0; l < KB_COUNT(lengths); l++) {
        kb_array a = from_fill(dev, KB_SHAPE(lengths[l]), l, x);
        kb_array b = from_fill(dev, KB_SHAPE(lengths[l]), l + 9, y);
        double want[] = {0, INFINITY, -INFINITY, 0};
        for (size_t i = 0; i < lengths[l]; i++) {
            want[0] += x[i];
            want[1] = fmin(want[1], x[i]);
            want[2] = fmax(want[2], x[i]);
            want[3] += x[i] * y[i];
        }
        double got[4];
        EXPECT_OK(kb_array_sum(&a, &got[0]));
        EXPECT_OK(kb_array_min(&a, &got[1]));
        EXPECT_OK(kb_array_max(&a, &got[2]));
        EXPECT_OK(kb_array_dot(&a, &b, &got[3]));
        for (int i = 0; i < 4; i++)
            ck_assert_msg(got[i] == want[i], "n = %zu, result %d: %g", lengths[l], i, got[i]);
    }
    kb_array a;
    double least = 0;
    EXPECT_OK(kb_array_from_host(dev, KB_FLOAT, KB_SHAPE(3), (float[]){1, NAN, 0}, &a));
    EXPECT_OK(kb_array_min(&a, &least));
    ck_assert(isnan(least));
}
END_TEST

START_TEST(every_type_counts_and_sums)
{
    OPEN_TARGET(dev);
    /* A CPU's compiler takes a second for each kernel, so it gets the two odd types. */
    kb_type step = kb_device_describe(dev)->type == KB_DEVICE_CPU ? KB_UCHAR - KB_DOUBLE : 1;
    for (kb_type type = KB_DOUBLE; type <= KB_UCHAR; type += step) {
        if (type == KB_DOUBLE && !kb_device_describe(dev)->has_double)
            continue;
        kb_array a;
        double sum = 1;
        EXPECT_OK(kb_array_zeros(dev, type, KB_SHAPE(5, 4, 5), &a));
        EXPECT_OK(kb_array_sum(&a, &sum));
        ck_assert_double_eq(sum, 0);
        EXPECT_OK(kb_array_arange(&a, 250, -2));
        EXPECT_OK(kb_array_sum(&a, &sum));
        ck_assert_double_eq(sum, 50 * (250 + 52));
        double large = type == KB_UCHAR ? 255 : 2e9;
        EXPECT_OK(kb_array_fill(&a, large));
        EXPECT_OK(kb_array_sum(&a, &sum));
        ck_assert_double_eq(sum, 100 * large);
    }
}
END_TEST

START_TEST(random_numbers_are_the_same_everywhere)
{
    OPEN_TARGET(dev);
    static float reals[N];
    static uint32_t bits[N];
    kb_array a;
    EXPECT_OK(kb_array_empty(dev, KB_FLOAT, KB_SHAPE(N), &a));
    EXPECT_OK(kb_array_random(&a, 11));
    EXPECT_OK(kb_array_to_host(&a, reals, sizeof reals));
    EXPECT_OK(kb_array_view(a.buffer, KB_UINT, KB_SHAPE(N / 2, 2), &a));
    EXPECT_OK(kb_array_random(&a, 12));
    EXPECT_OK(kb_array_to_host(&a, bits, sizeof bits));
    double mean = 0;
    for (int i = 0; i < N; i++) {
        ck_assert(reals[i] == (float)(kb_mix(11, i) >> 40) * 0x1p-24F &&
                  bits[i] == (uint32_t)kb_mix(12, i));
        mean += reals[i] / N;
    }
    ck_assert_double_eq_tol(mean, 0.5, 0.02);
}
END_TEST

static void check_product(kb_device *dev, size_t m, size_t n, size_t k)
{
    float *x = kb_alloc(m * k + 1, sizeof *x), *y = kb_alloc(k * n + 1, sizeof *y);
    float *got = kb_alloc(m * n + 1, sizeof *got);
    kb_array a = from_fill(dev, KB_SHAPE(m, k), 1, x);
    kb_array b = from_fill(dev, KB_SHAPE(k, n), 2, y);
    kb_array c;
    EXPECT_OK(kb_array_matmul(&a, &b, &c));
    ck_assert(c.shape.sides[0] == m && c.shape.sides[1] == n);
    EXPECT_OK(kb_array_to_host(&c, got, m * n * sizeof *got));
    size_t wrong = 0;
    for (size_t at = 0; at < m * n; at++) {
        float want = 0;
        for (size_t d = 0; d < k; d++)
            want += x[at / n * k + d] * y[d * n + at % n];
        wrong += got[at] != want;
    }
    ck_assert_msg(wrong == 0, "%zu x %zu x %zu: %zu wrong", m, n, k, wrong);
    free(x);
    free(y);
    free(got);
}

/* On a GPU these reach the portable kernel, both tuned tiles, and the padding. */
START_TEST(matmul_takes_any_shape)
{
    OPEN_TARGET(dev);
    static const size_t shapes[][3] = {{1, 1, 1},   {65, 130, 17},  {2, 3, 0},     {0, 3, 2},
                                       {67, 68, 8}, {130, 132, 24}, {257, 259, 9}, {7, 5, 515}};
    dev->info.compute_units = 4;
    for (size_t s = 0; s < KB_COUNT(shapes); s++)
        check_product(dev, shapes[s][0], shapes[s][1], shapes[s][2]);
}
END_TEST

START_TEST(transpose_takes_any_shape)
{
    OPEN_TARGET(dev);
    static const size_t shapes[][2] = {{1, 1}, {0, 3}, {64, 64}, {65, 130}, {3, 200}};
    static float x[65 * 130], got[65 * 130];
    for (size_t s = 0; s < KB_COUNT(shapes); s++) {
        size_t rows = shapes[s][0], cols = shapes[s][1];
        if (s + 1 == KB_COUNT(shapes))
            dev->info.max_group_threads = 16;
        kb_array a = from_fill(dev, KB_SHAPE(rows, cols), 1, x), turned;
        EXPECT_OK(kb_array_transpose(&a, &turned));
        ck_assert(turned.shape.sides[0] == cols && turned.shape.sides[1] == rows);
        EXPECT_OK(kb_array_to_host(&turned, got, sizeof got));
        size_t wrong = 0;
        for (size_t at = 0; at < rows * cols; at++)
            wrong += got[at % cols * rows + at / cols] != x[at];
        ck_assert_uint_eq(wrong, 0);
    }
}
END_TEST

START_TEST(mistakes_are_explained)
{
    OPEN_TARGET(dev);
    kb_array a;
    kb_array b;
    kb_array c;
    int host[6];
    EXPECT_OK(kb_array_empty(dev, KB_INT, KB_SHAPE(2, 3), &a));
    EXPECT_OK(kb_array_empty(dev, KB_INT, KB_SHAPE(6), &b));
    EXPECT_FAILURE(kb_array_op(&a, '+', &b, &c), KB_INVALID, "int[2][3] and int[6]");
    ck_assert_ptr_null(c.buffer);
    EXPECT_FAILURE(kb_array_op(&a, '%', &a, &c), KB_INVALID, "operator");
    EXPECT_FAILURE(kb_array_matmul(&a, &a, &c), KB_INVALID, "[m][k] and [k][n]");
    EXPECT_FAILURE(kb_array_transpose(&b, &c), KB_INVALID, "a matrix has 2");
    EXPECT_FAILURE(kb_array_transpose_into(&a, &a), KB_INVALID, "int[3][2] and int[2][3]");
    EXPECT_OK(kb_array_view(a.buffer, KB_INT, KB_SHAPE(2, 2), &c));
    EXPECT_FAILURE(kb_array_matmul_into(&c, &c, &c), KB_INVALID, "a buffer of its own");
    EXPECT_FAILURE(kb_array_fill(&a, 0.5), KB_INVALID, "cannot hold 0.5");
    EXPECT_FAILURE(kb_array_arange(&a, 0, 1e9), KB_INVALID, "cannot hold 5000000000");
    EXPECT_FAILURE(kb_array_op_scalar(&a, '/', 0, &c), KB_INVALID, "divided by 0");
    EXPECT_FAILURE(kb_array_to_host(&a, host, 6), KB_INVALID, "take 24 bytes");
    EXPECT_FAILURE(kb_array_view(a.buffer, KB_LONG, KB_SHAPE(6), &c), KB_INVALID, "holds 24");
    EXPECT_FAILURE(kb_array_empty(dev, KB_INT, KB_SHAPE(1ULL << 40, 1ULL << 40), &c), KB_NO_MEMORY,
                   "too large");
    EXPECT_FAILURE(kb_array_empty(dev, (kb_type)99, KB_SHAPE(1), &c), KB_INVALID, "no kb_type");
    c = a;
    kb_array_destroy(&a);
    EXPECT_FAILURE(kb_array_random(&c, 1), KB_INVALID, "already destroyed");
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {
        arithmetic_matches_the_host, reductions_match_the_host,
        every_type_counts_and_sums,  random_numbers_are_the_same_everywhere,
        matmul_takes_any_shape,      transpose_takes_any_shape,
        mistakes_are_explained,
    };
    Suite *suite = suite_create("arrays");
    targets_add(suite, tests, KB_COUNT(tests), false);
    return suite;
}
