/* In and out arguments, and kernels from expressions, on every back end. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "core/core.h"
#include "tests/targets.h"

/* Around a group, and around the tiles and chunks of the kernels for each kind of device. */
static const size_t lengths[] = {0, 1, 257, 1792, 1793, 4864, 4865, 11008, 16384, 16385, 23001};
enum { LONGEST = 23001 };

static int32_t x[LONGEST];
static int32_t y[LONGEST + 1];

static void fill_x(uint64_t seed)
{
    kb_fill_bytes(&(kb_fill){KB_FILL_INTEGERS, KB_I32, -100, 100, seed}, 0, sizeof x, x);
}

START_TEST(run_copies_around_a_launch)
{
    OPEN_TARGET(dev);
    kb_kernel *scale = NULL;
    kb_kernel *increment = NULL;
    EXPECT_OK(kb_kernel_load(dev, "runtime/tests/backends/kernels", "scale", &scale));
    EXPECT_OK(kb_kernel_load(dev, "runtime/tests/backends/kernels", "increment", &increment));
    float in[3] = {1, 2, 3};
    float out[3] = {0};
    kb_launch_desc launch = {.groups = {1},
                             .threads = {32},
                             .args = {kb_in(in, sizeof in), kb_out(out, sizeof out), kb_int(3)}};
    EXPECT_FAILURE(kb_launch(scale, &launch), KB_INVALID, "call kb_run");
    EXPECT_OK(kb_run(scale, &launch));
    ck_assert(out[0] == 2 && out[1] == 4 && out[2] == 6);

    launch.args[1] = kb_out(NULL, 12);
    EXPECT_FAILURE(kb_run(scale, &launch), KB_INVALID, ".args[1]: kb_out() has 12 bytes at NULL");
    int both[2] = {5, 6};
    EXPECT_OK(
        kb_run(increment, &(kb_launch_desc){{2}, {1}, {kb_inout(both, sizeof both)}, NULL, NULL}));
    EXPECT_OK(kb_run(increment, &(kb_launch_desc){{0}, {1}, {kb_inout(NULL, 0)}, NULL, NULL}));
    ck_assert(both[0] == 6 && both[1] == 7);
    ck_assert_ptr_null(dev->buffers);
}
END_TEST

START_TEST(elementwise_covers_each_element_once)
{
    OPEN_TARGET(dev);
    fill_x(1);
    for (size_t l = 0; l < KB_COUNT(lengths); l++) {
        size_t n = lengths[l];
        memset(y, 0, sizeof y);
        EXPECT_OK(kb_elementwise(
            dev, &(kb_elementwise_desc){
                     .parameters = "int a, const int *x,\n int *y",
                     .preamble = "KB_FUNCTION int twice(int v) { return 2 * v; }",
                     .operation = "if (i == 1) return; // spared\ny[i] += twice(a * x[i]) + n",
                     .count = n,
                     .args = {kb_int(3), kb_in(x, n * sizeof *x), kb_inout(y, sizeof y)}}));
        for (size_t i = 0; i <= n; i++)
            ck_assert_int_eq(y[i], i == n || i == 1 ? 0 : 6 * x[i] + (int)n);
    }
    ck_assert_msg(dev->programs && !dev->programs->next, "it must be built once");
}
END_TEST

/* The maps v -> m * v + c, as m << 32 | c. Composing them is associative but not commutative. */
static const char compose_source[] =
    "KB_FUNCTION ulong compose(ulong f, ulong g) {\n"
    "    uint m = g >> 32;\n"
    "    return (ulong)(m * (uint)(f >> 32)) << 32 | (m * (uint)f + (uint)g);\n"
    "}";
#define IDENTITY (1ULL << 32)

static uint64_t compose(uint64_t f, uint64_t g)
{
    uint32_t m = g >> 32;
    return (uint64_t)(m * (uint32_t)(f >> 32)) << 32 | (m * (uint32_t)f + (uint32_t)g);
}

static void check_order(kb_device *dev, size_t n, bool exclusive)
{
    uint64_t *items = kb_alloc(n, sizeof *items);
    uint64_t total = 0;
    uint64_t reduced = 0;
    const char *map = "kb_random_bits(7, i) | 1UL << 32";
    EXPECT_OK(kb_scan(dev,
                      &(kb_scan_desc){KB_ULONG, "1UL << 32", "compose(a, b)", "ulong *y", map,
                                      "y[i] = item", exclusive, compose_source, n,
                                      .args = {kb_out(items, n * sizeof *items)}},
                      &total));
    EXPECT_OK(kb_reduce(dev,
                        &(kb_reduce_desc){KB_ULONG, "1UL << 32", "compose(a, b)", NULL, map,
                                          compose_source, .count = n},
                        &reduced));
    uint64_t before = IDENTITY;
    size_t wrong = 0;
    for (size_t i = 0; i < n; i++) {
        uint64_t after = compose(before, kb_mix(7, i) | IDENTITY);
        wrong += items[i] != (exclusive ? before : after);
        before = after;
    }
    ck_assert_msg(wrong == 0 && total == before && reduced == before, "n = %zu: %zu wrong", n,
                  wrong);
    free(items);
}

START_TEST(scan_and_reduce_keep_the_order)
{
    OPEN_TARGET(dev);
    for (size_t l = 0; l < KB_COUNT(lengths); l++) {
        check_order(dev, lengths[l], false);
        check_order(dev, lengths[l], true);
    }
    if (dev->info.type == KB_DEVICE_GPU)
        check_order(dev, 1792 * 1792 + 5, true);
    else
        ck_assert_ptr_null(dev->buffers);
}
END_TEST

/* Groups of 4 make tiles of 28, so a short array already needs three levels. */
START_TEST(a_small_device_gets_small_groups)
{
    OPEN_TARGET(dev);
    dev->info.max_group_threads = 8;
    check_order(dev, 28 * 28 + 30, false);
}
END_TEST

static void check_sums(kb_device *dev, size_t n)
{
    int scanned = 0, reduced = 0, sum = 0;
    kb_arg in = kb_in(x, sizeof x);
    EXPECT_OK(
        kb_scan(dev,
                &(kb_scan_desc){KB_INT, "0", "a + b", "const int *x, int *y", "x[i]", "y[i] = item",
                                .count = n, .args = {in, kb_out(y, n * sizeof *y)}},
                &scanned));
    EXPECT_OK(kb_reduce(
        dev, &(kb_reduce_desc){KB_INT, "0", "a + b", "const int *x", "x[i]", NULL, n, {in}},
        &reduced));
    size_t wrong = 0;
    for (size_t i = 0; i < n; i++)
        wrong += y[i] != (sum += x[i]);
    ck_assert_msg(!wrong && scanned == sum && reduced == sum, "n = %zu: %zu wrong", n, wrong);
}

/* Twice: as the device is, and as one that gets the portable kernels. */
START_TEST(sums_are_right_at_every_length)
{
    OPEN_TARGET(dev);
    fill_x(3);
    for (size_t l = 0; l < KB_COUNT(lengths); l++)
        check_sums(dev, lengths[l]);
    dev->info.max_group_threads = 256;
    check_sums(dev, 3840);
    check_sums(dev, LONGEST);
}
END_TEST

/* More tiles than a group looks back over, and more than the reduction has groups. */
START_TEST(long_inputs_are_combined_across_many_groups)
{
    OPEN_TARGET(dev);
    dev->info.compute_units = 1;
    const size_t n = 140 * 4864 + 7;
    int64_t scanned = 0, reduced = 0, last = 0, sum = (int64_t)(n * (n - 1) / 2);
    EXPECT_OK(kb_scan(dev,
                      &(kb_scan_desc){KB_LONG, "0", "a + b", "long *last", "i",
                                      "if (item != i * (i + 1) / 2 || i == n - 1) *last = item",
                                      .count = n, .args = {kb_out(&last, sizeof last)}},
                      &scanned));
    EXPECT_OK(
        kb_reduce(dev, &(kb_reduce_desc){KB_LONG, "0", "a + b", NULL, "i", NULL, n}, &reduced));
    ck_assert(scanned == sum && last == sum && reduced == sum);
}
END_TEST

/* The pointers must not be `restrict` then. */
START_TEST(one_buffer_may_be_passed_twice)
{
    OPEN_TARGET(dev);
    memset(y, 0, sizeof y);
    kb_buffer *both = test_buffer(dev, y, sizeof y);
    EXPECT_OK(kb_elementwise(dev, &(kb_elementwise_desc){"const int *a, int *b",
                                                         "b[i] = a[i] + 1; b[i] = a[i] + 1",
                                                         NULL,
                                                         LONGEST,
                                                         {kb_buf(both), kb_buf(both)}}));
    EXPECT_OK(kb_buffer_read(both, y, sizeof y));
    ck_assert(y[0] == 2 && y[LONGEST - 1] == 2 && y[LONGEST] == 0);
}
END_TEST

START_TEST(a_scan_compacts)
{
    OPEN_TARGET(dev);
    fill_x(2);
    memset(y, 0, sizeof y);
    int kept = 0;
    double microseconds = 0;
    EXPECT_OK(kb_scan(dev,
                      &(kb_scan_desc){.type = KB_INT,
                                      .neutral = "0",
                                      .scan = "a + b",
                                      .parameters = "const int *x, int *y",
                                      .map = "x[i] > 0",
                                      .output = "if (x[i] > 0) y[item] = x[i]",
                                      .exclusive = true,
                                      .count = LONGEST,
                                      .args = {kb_in(x, sizeof x), kb_inout(y, sizeof y)},
                                      .microseconds = &microseconds},
                      &kept));
    int at = 0;
    for (int i = 0; i < LONGEST; i++)
        if (x[i] > 0)
            ck_assert_int_eq(y[at++], x[i]);
    ck_assert(kept == at && y[at] == 0 && microseconds > 0);
}
END_TEST

START_TEST(errors_point_into_the_expression)
{
    OPEN_TARGET(dev);
    float result = 0;
    char *source = NULL;
    const kb_reduce_desc right = {.neutral = "0",
                                  .reduce = "a + b",
                                  .parameters = "float v",
                                  .map = "v",
                                  .count = 1,
                                  .args = {kb_float(1)}};
    kb_reduce_desc desc = right;
    desc.map = "v +\n2 * typo";
    desc.source = &source;
    EXPECT_FAILURE(kb_reduce(dev, &desc, &result), KB_BUILD_FAILED, "\n    2 * typo\n        ^");
    ck_assert_ptr_nonnull(strstr(kb_last_error(), "kb_reduce: .map does not compile: "));
    ck_assert(strstr(source, "2 * typo") && !strchr(source, '$'));
    free(source);

    desc = right;
    desc.reduce = "a +";
    EXPECT_FAILURE(kb_reduce(dev, &desc, &result), KB_BUILD_FAILED, "\n    a +\n       ^");
    desc = right;
    desc.parameters = "flaot v";
    EXPECT_FAILURE(kb_reduce(dev, &desc, &result), KB_BUILD_FAILED, ".parameters does not compile");
    desc.parameters = "float v, int n";
    EXPECT_FAILURE(kb_reduce(dev, &desc, &result), KB_INVALID, "\"n\" is taken");
    desc.parameters = "float *";
    EXPECT_FAILURE(kb_reduce(dev, &desc, &result), KB_INVALID, "needs a type and then a name");
    desc = right;
    desc.neutral = NULL;
    EXPECT_FAILURE(kb_reduce(dev, &desc, &result), KB_INVALID, ".neutral is missing");
    desc = right;
    desc.args[0] = kb_int(1);
    EXPECT_FAILURE(kb_reduce(dev, &desc, &result), KB_INVALID, "use kb_float()");
    desc.args[1] = kb_int(1);
    EXPECT_FAILURE(kb_reduce(dev, &desc, &result), KB_INVALID, "declares 1, but .args has 2");
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {
        run_copies_around_a_launch,       elementwise_covers_each_element_once,
        scan_and_reduce_keep_the_order,   a_small_device_gets_small_groups,
        sums_are_right_at_every_length,   long_inputs_are_combined_across_many_groups,
        one_buffer_may_be_passed_twice,   a_scan_compacts,
        errors_point_into_the_expression,
    };
    Suite *suite = suite_create("patterns");
    targets_add(suite, tests, KB_COUNT(tests), false);
    return suite;
}
