/* The cost model against the H100's times for the patterns, and for chapter 6's ladder. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "sim/sim.h"
#include "tests/targets.h"

enum { LENGTH = 1 << 28, SIDE = 2048, MOST_ROWS = 16 };

typedef struct {
    size_t count;
    double measured[MOST_ROWS], modelled[MOST_ROWS];
} comparison;

/* The number in column `column` of the first line after `heading` that starts with `row`. */
static double recorded(const char *path, const char *heading, const char *row, size_t column)
{
    kb_text text = {0};
    EXPECT_OK(kb_read_file(path, 1 << 20, &text));
    char *start = kb_format("\n%s ", row);
    const char *line = strstr(text.data, heading);
    line = line ? strstr(line, start) : NULL;
    ck_assert_msg(line, "%s has no row \"%s\"", path, row);
    double value = strtod(line + column, NULL);
    free(start);
    kb_text_free(&text);
    return value;
}

static kb_array lazy_matrix(kb_device *dev, size_t rows, size_t cols)
{
    kb_array array;
    EXPECT_OK(kb_array_empty(dev, KB_FLOAT, KB_SHAPE(rows, cols), &array));
    kb_sim_fill(array.buffer, &(kb_fill){KB_FILL_INTEGERS, KB_F32, -2, 2, 1});
    return array;
}

static void start_sample(kb_device *dev)
{
    kb_sim_reset(dev, &(kb_sim_options){.sample = true, .costing = KB_SIM_COST_SAMPLE});
}

static void add_row(comparison *all, kb_device *dev, const char *name, double measured)
{
    const kb_sim_report *report = kb_sim_last_report(dev);
    ck_assert_msg(report->cost_count == 1, "%s has no cost", name);
    all->measured[all->count] = measured;
    all->modelled[all->count++] = report->costs[0].microseconds;
    printf("%-22s %9.1f us measured %9.1f us modelled\n", name, measured,
           report->costs[0].microseconds);
    start_sample(dev);
}

static void expect_targets(const comparison *all)
{
    size_t close = 0;
    for (size_t i = 0; i < all->count; i++) {
        double error = exp(fabs(log(all->modelled[i] / all->measured[i])));
        ck_assert_double_le(error, 2.5);
        close += error <= 1.25;
    }
    ck_assert_uint_gt(close, all->count / 2);
}

static kb_device *open_sim(void)
{
    kb_device *dev = NULL;
    unsetenv("KB_GPU_MODEL");
    setenv("KB_LANG", "cu", 1);
    EXPECT_OK(kb_device_open("sim", &dev));
    start_sample(dev);
    return dev;
}

static void add_pattern(comparison *all, kb_device *dev, const char *name, kb_status status)
{
    enum { OUR_TIME_COLUMN = 42 };
    EXPECT_OK(status);
    add_row(all, dev, name,
            recorded("runtime/bench/patterns/h100.txt", "through cuda", name, OUR_TIME_COLUMN));
}

START_TEST(the_patterns_are_modelled_well)
{
    SKIP_UNLESS(KB_CLANG[0], "the simulator needs clang and LLVM");
    kb_device *dev = open_sim();
    comparison all = {0};
    kb_array a = lazy_matrix(dev, 1 << 14, 1 << 14), b = lazy_matrix(dev, 1 << 14, 1 << 14), c;
    double total;
    add_pattern(&all, dev, "add", kb_array_op(&a, '+', &b, &c));
    add_pattern(&all, dev, "sum", kb_array_sum(&a, &total));
    add_pattern(&all, dev, "dot", kb_array_dot(&a, &b, &total));
    add_pattern(&all, dev, "transpose", kb_array_transpose(&a, &c));
    kb_scan_desc scan = {
        KB_FLOAT, "0",           "a + b",         "const float *x, float *y",
        "x[i]",   "y[i] = item", .count = LENGTH, .args = {kb_buf(a.buffer), kb_buf(b.buffer)}};
    add_pattern(&all, dev, "scan", kb_scan(dev, &scan, NULL));

    static const struct {
        const char *name;
        size_t m, n, k;
    } products[] = {{"matmul@1024", 1024, 1024, 1024}, {"matmul@262144x64x256", 262144, 64, 256}};
    for (size_t i = 0; i < KB_COUNT(products); i++) {
        a = lazy_matrix(dev, products[i].m, products[i].k);
        b = lazy_matrix(dev, products[i].k, products[i].n);
        add_pattern(&all, dev, products[i].name, kb_array_matmul(&a, &b, &c));
    }
    expect_targets(&all);
    kb_device_close(dev);
}
END_TEST

START_TEST(the_ladder_is_modelled_well_and_in_order)
{
    SKIP_UNLESS(KB_CLANG[0], "the simulator needs clang and LLVM");
    static const struct {
        const char *name;
        size_t span, threads[2];
    } rungs[] = {{"4-tiled", 16, {16, 16}},
                 {"5-registers", 64, {16, 16}},
                 {"6-vectors", 128, {256, 1}},
                 {"7-warps", 128, {128, 1}},
                 {"8-double", 128, {128, 1}}};
    kb_device *dev = open_sim();
    comparison all = {0};
    for (size_t i = 0; i < KB_COUNT(rungs); i++) {
        char *path = kb_format("chapters/06-matmul/%s", rungs[i].name);
        kb_program *program = NULL;
        kb_kernel *kernel = NULL;
        kb_program_desc desc = {path, .defines = {"N=2048", "K=2048", "TILE=16", "PATCH=4"}};
        EXPECT_OK(kb_program_build(dev, &desc, &program));
        EXPECT_OK(kb_program_kernel(program, "matmul", &kernel));
        free(path);
        kb_launch_desc launch = {{SIDE / rungs[i].span, SIDE / rungs[i].span},
                                 {rungs[i].threads[0], rungs[i].threads[1]},
                                 {[3] = kb_int(SIDE), kb_int(SIDE)}};
        for (int matrix = 0; matrix < 3; matrix++)
            launch.args[matrix] = kb_buf(lazy_matrix(dev, SIDE, SIDE).buffer);
        EXPECT_OK(kb_launch(kernel, &launch));
        add_row(&all, dev, rungs[i].name,
                recorded("chapters/06-matmul/h100.txt", "", rungs[i].name, strlen("5-registers ")));
    }
    expect_targets(&all);
    for (size_t i = 0; i < all.count; i++)
        for (size_t j = 0; j < all.count; j++)
            if (all.measured[i] >= 1.25 * all.measured[j])
                ck_assert_double_gt(all.modelled[i], all.modelled[j]);
    kb_device_close(dev);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("tuned accuracy");
    TCase *tests = tcase_create("tuned");
    tcase_set_timeout(tests, 300);
    tcase_add_test(tests, the_patterns_are_modelled_well);
    tcase_add_test(tests, the_ladder_is_modelled_well_and_in_order);
    suite_add_tcase(suite, tests);
    return suite;
}
