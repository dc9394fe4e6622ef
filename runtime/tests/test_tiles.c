/* Tile plans, views and the errors about shapes, on every back end. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "backends/cuda/compiler.h"
#include "base/base.h"
#include "core/core.h"
#include "tests/targets.h"

START_TEST(plans_cover_the_total)
{
    for (uint64_t i = 0; i < 2000; i++) {
        size_t total = kb_mix(1, i) % 5000, size = 1 + kb_mix(2, i) % 300;
        kb_tile_plan plans[2];
        EXPECT_OK(kb_tile_with_tail(total, size, &plans[0]));
        EXPECT_OK(kb_tile_by_count(total, size, &plans[1]));
        for (const kb_tile_plan *plan = plans; plan < plans + 2; plan++) {
            ck_assert(plan->tail < plan->tile && plan->tail_offset + plan->tail == total);
            ck_assert_uint_eq(plan->tail_offset, plan->full_tiles * plan->tile);
            ck_assert_uint_eq(plan->loops, plan->full_tiles + (plan->tail > 0));
        }
        ck_assert(plans[0].tile == size && plans[1].loops <= size);
        ck_assert(total == 0 || (plans[1].tile - 1) * size < total);
        ck_assert((kb_tile_even(total, size, plans) == KB_OK) == (total % size == 0));
    }
}
END_TEST

START_TEST(bad_plans_are_explained)
{
    kb_tile_plan plan;
    EXPECT_FAILURE(kb_tile_even(1100, 256, &plan), KB_INVALID, "such as 220 or 275, or");
    EXPECT_FAILURE(kb_tile_even(10, 256, &plan), KB_INVALID, "such as 10, or");
    EXPECT_FAILURE(kb_tile_even(INT_MAX, 2, &plan), KB_INVALID, "such as 1 or 2147483647");
    EXPECT_FAILURE(kb_tile_with_tail(10, 0, &plan), KB_INVALID, "the tile is 0");
    EXPECT_FAILURE(kb_tile_by_count(10, 0, &plan), KB_INVALID, "the count is 0");
    EXPECT_FAILURE(kb_tile_with_tail((size_t)-1, 4, &plan), KB_INVALID, "negative");
    EXPECT_FAILURE(kb_tile_with_tail(1, 1, NULL), KB_INVALID, "NULL");
    EXPECT_FAILURE(kb_tile_define(&plan, NULL, &(kb_program_desc){0}), KB_INVALID, "a plan from");
}
END_TEST

START_TEST(plans_become_defines)
{
    kb_tile_plan plans[4];
    for (size_t i = 0; i < KB_COUNT(plans); i++)
        EXPECT_OK(kb_tile_with_tail(1100, 256, &plans[i]));
    kb_program_desc desc = {.defines = {"N=1"}};
    EXPECT_OK(kb_tile_define(&plans[0], NULL, &desc));
    EXPECT_FAILURE(kb_tile_define(&plans[1], "", &desc), KB_INVALID, "already defines TOTAL");
    EXPECT_FAILURE(kb_tile_define(&plans[0], "K_", &desc), KB_INVALID, "use a copy");
    EXPECT_FAILURE(kb_tile_define(&plans[1], "K-", &desc), KB_INVALID, "start a C name");
    EXPECT_OK(kb_tile_define(&plans[1], "K_", &desc));
    EXPECT_OK(kb_tile_define(&plans[2], "M_", &desc));
    EXPECT_FAILURE(kb_tile_define(&plans[3], "N_", &desc), KB_INVALID, "already has 16");
    const char *expected[] = {"N=1",     "TOTAL=1100",       "TILE=256",    "FULL_TILES=4",
                              "TAIL=76", "TAIL_OFFSET=1024", "K_TOTAL=1100"};
    for (size_t i = 0; i < KB_COUNT(expected); i++)
        ck_assert_str_eq(desc.defines[i], expected[i]);
}
END_TEST

/* Makes one text serve both languages. The body starts on line 3. */
static char *kernel_source(kb_language language, const char *body)
{
    return kb_format("#include <kb_views.h> /* a comment */\n%s, int at, int n) {\n%s\n}\n",
                     language == KB_CUDA ? "__global__ void k(const int *x, int *y"
                                         : "__kernel void k(__global const int *x, __global int *y",
                     body);
}

static kb_status build(kb_device *dev, const char *body, kb_tile_plan *plan, kb_kernel **kernel)
{
    char *source = kernel_source(kb_device_language(dev), body);
    kb_program_desc desc = {.path = "tiles", .source = source, .keep = true};
    kb_program *program = NULL;
    if (plan)
        EXPECT_OK(kb_tile_define(plan, NULL, &desc));
    kb_status status = kb_program_build(dev, &desc, &program);
    free(source);
    return status == KB_OK ? kb_program_kernel(program, "k", kernel) : status;
}

enum { COUNT = 100, UNTOUCHED = -7, SIDE = 10 };

/* x counts from 1. */
static kb_status run(kb_kernel *kernel, int at, int n, int y[COUNT])
{
    int x[COUNT];
    for (int i = 0; i < COUNT; i++) {
        x[i] = i + 1;
        y[i] = UNTOUCHED;
    }
    return kb_run(kernel, &(kb_launch_desc){.groups = {1},
                                            .threads = {3, 2, 2},
                                            .args = {kb_in(x, sizeof x), kb_inout(y, sizeof x),
                                                     kb_int(at), kb_int(n)}});
}

static const char MAIN_LOOP_AND_TAIL[] =
    "KB_TILE(int, tile, TILE);\n"
    "for (int t = 0; t < FULL_TILES; t++) {\n"
    "    KB_TILE_READ(tile, x, t * TILE, TOTAL); KB_TILE_WRITE(tile, y, t * TILE, TOTAL); }\n"
    "#if TAIL > 0\n"
    "KB_TILE(int, tail, TAIL);\n"
    "KB_TILE_READ(tail, x, TAIL_OFFSET, n); KB_TILE_WRITE(tail, y, TAIL_OFFSET, n);\n"
    "#endif";

START_TEST(a_plan_and_views_copy_an_array)
{
    OPEN_TARGET(dev);
    static const int totals[] = {5, 96, 99};
    for (size_t t = 0; t < KB_COUNT(totals); t++) {
        kb_tile_plan plan;
        kb_kernel *kernel = NULL;
        int y[COUNT];
        EXPECT_OK(kb_tile_with_tail((size_t)totals[t], 32, &plan));
        EXPECT_OK(build(dev, MAIN_LOOP_AND_TAIL, &plan, &kernel));
        EXPECT_OK(run(kernel, 0, totals[t], y));
        for (int i = 0; i < COUNT; i++)
            ck_assert_int_eq(y[i], i < totals[t] ? i + 1 : UNTOUCHED);
    }
}
END_TEST

static const char MASKED[] = "KB_TILE(int, tile, 20); KB_TILE_READ_MASKED(tile, x, at, n, -1);\n"
                             "KB_TILE_WRITE(tile, y, 80, 100);\n"
                             "KB_TILE_WRITE_MASKED(tile, y, at, n);";

START_TEST(masked_views_fill_and_drop)
{
    OPEN_TARGET(dev);
    kb_kernel *kernel = NULL;
    EXPECT_OK(build(dev, MASKED, NULL, &kernel));
    static const int offsets[] = {INT_MIN, -20, -3, 0, 30, 31, 49, 50, INT_MAX};
    for (size_t t = 0; t < KB_COUNT(offsets); t++) {
        int y[COUNT];
        long at = offsets[t];
        EXPECT_OK(run(kernel, offsets[t], 50, y));
        for (long i = 0; i < 20; i++)
            ck_assert_int_eq(y[80 + i], at + i >= 0 && at + i < 50 ? at + i + 1 : -1);
        for (long i = 0; i < 80; i++)
            ck_assert_int_eq(y[i], i >= at && i < at + 20 && i < 50 ? i + 1 : UNTOUCHED);
    }
}
END_TEST

/* x is 7 x 10; the tile goes back to its place, and whole to the last three rows of y. */
static const char MASKED_2D[] = "KB_TILE_2D(int, tile, 3, 5);\n"
                                "KB_TILE_READ_2D_MASKED(tile, x, at, n, 7, 10, -1);\n"
                                "KB_TILE_WRITE_2D_MASKED(tile, y, at, n, 7, 10);\n"
                                "KB_TILE_WRITE_2D(tile, y, 7, 0, 10, 10);\n"
                                "KB_TILE_READ_2D(tile, x, 4, 5, 7, 10);\n"
                                "KB_TILE_WRITE_2D(tile, y, 7, 5, 10, 10);";

static int expected_2d(int row, int col, int top, int left)
{
    if (row < 7) {
        bool in_tile = row >= top && row < top + 3 && col >= left && col < left + 5;
        return in_tile ? row * SIDE + col + 1 : UNTOUCHED;
    }
    if (col >= 5)
        return (row - 3) * SIDE + col + 1;
    row += top - 7;
    col += left;
    return row >= 0 && row < 7 && col >= 0 && col < SIDE ? row * SIDE + col + 1 : -1;
}

START_TEST(views_of_a_matrix_do_not_wrap_round)
{
    OPEN_TARGET(dev);
    kb_kernel *kernel = NULL;
    EXPECT_OK(build(dev, MASKED_2D, NULL, &kernel));
    for (int top = -2; top <= 6; top += 2)
        for (int left = -1; left <= 8; left += 3) {
            int y[COUNT];
            EXPECT_OK(run(kernel, top, left, y));
            for (int i = 0; i < COUNT; i++)
                ck_assert_int_eq(y[i], expected_2d(i / SIDE, i % SIDE, top, left));
        }
}
END_TEST

/* The buffers are larger than n, so only the view can know. */
START_TEST(an_overhang_is_a_fault)
{
    OPEN_TARGET(dev);
    kb_kernel *kernel = NULL;
    int y[COUNT];
    EXPECT_OK(build(dev,
                    "KB_TILE(int, tile, 20); KB_TILE_READ(tile, x, 0, n);\n"
                    "KB_TILE_WRITE(tile, y, at, n);",
                    NULL, &kernel));
    EXPECT_OK(run(kernel, 30, 50, y));
    kb_status status = run(kernel, 31, 50, y);
    if (kb_device_describe(dev)->type == KB_DEVICE_SIMULATOR) {
        EXPECT_FAILURE(status, KB_KERNEL_FAULT, "tiles:4: trap: ");
        EXPECT_FAILURE(status, KB_KERNEL_FAULT, "`tile` lies inside `y`");
    } else if (kb_device_language(dev) == KB_CUDA) {
        ck_assert_int_ne(status, KB_OK);
    } else {
        ck_assert(status == KB_OK && y[49] == 19 && y[50] == UNTOUCHED);
    }
}
END_TEST

static const struct {
    const char *body, *error, *advice;
    bool is_local; /* OpenCL's __local, or CUDA's __shared__, goes before it */
} BAD_SHAPES[] = {
    {"KB_TILE(int, t, min(8, n - at)); y[0] = t[0];", "not known until run", "Method B", false},
    {"KB_TILE_2D(int, t, 4, n); y[0] = t[0][0];", "not known until run", "Method A", false},
    {"int t[n]; y[0] = t[0];", "not known until run", "Method A", true},
    {"const int size = n; int t[2][size]; y[0] = t[0][0];", "not known until", "Method B", false},
    {"KB_TILE(int, t, 96 % 32);", "not at least 1", "#if TAIL > 0", false},
    {"KB_TILE_READ(y, x, 0, n);", "given a pointer", "KB_TILE()", false},
};

static char *bad_body(size_t index, kb_language language)
{
    const char *space = language == KB_CUDA ? "__shared__ " : "__local ";
    return kb_format("%s%s", BAD_SHAPES[index].is_local ? space : "", BAD_SHAPES[index].body);
}

static void expect_explained(size_t index, kb_status status)
{
    EXPECT_FAILURE(status, KB_BUILD_FAILED, "\ntiles:3:");
    EXPECT_FAILURE(status, KB_BUILD_FAILED, BAD_SHAPES[index].error);
    EXPECT_FAILURE(status, KB_BUILD_FAILED, BAD_SHAPES[index].advice);
    const char *once[] = {BAD_SHAPES[index].error, BAD_SHAPES[index].advice};
    for (size_t i = 0; i < KB_COUNT(once); i++)
        ck_assert_msg(!strstr(strstr(kb_last_error(), once[i]) + 1, once[i]), "%s",
                      kb_last_error());
}

START_TEST(bad_shapes_are_explained)
{
    OPEN_TARGET(dev);
    kb_kernel *kernel = NULL;
    for (size_t i = 0; i < KB_COUNT(BAD_SHAPES); i++) {
        char *body = bad_body(i, kb_device_language(dev));
        expect_explained(i, build(dev, body, NULL, &kernel));
        free(body);
    }
    EXPECT_FAILURE(build(dev, "y[0] = nothing;", NULL, &kernel), KB_BUILD_FAILED, "\ntiles:3:");
    ck_assert_ptr_null(strstr(kb_last_error(), "Method"));
}
END_TEST

/* What kb_program_build() does on `cuda`, which needs no GPU. */
static kb_status build_with_nvrtc(const char *body)
{
    kb_program program = {.name = "tiles", .language = KB_CUDA};
    kb_text text = {0};
    char *source = kernel_source(KB_CUDA, body);
    kb_text_printf(&text, "%s", source);
    kb_source_add_views(&program, &text);
    const char *defines[] = {"TOTAL=9", "TILE=4", "FULL_TILES=2", "TAIL=1", "TAIL_OFFSET=8", NULL};
    kb_cuda_source whole = {.text =
                                kb_source_expand(&program, &(kb_source){text.data, NULL, defines}),
                            .architecture = 90};
    kb_cuda_binary binary;
    kb_status status = kb_cuda_compile(&whole, false, &binary);
    if (binary.log.length > 0) {
        status = kb_fail_build(&program, binary.log.data);
        kb_explain_shapes();
    }
    kb_cuda_binary_free(&binary);
    free(whole.text);
    free(source);
    kb_text_free(&text);
    return status;
}

START_TEST(nvrtc_agrees)
{
    SKIP_UNLESS(!kb_nvrtc_load(), "NVRTC is not installed");
    EXPECT_OK(build_with_nvrtc(MAIN_LOOP_AND_TAIL));
    EXPECT_OK(build_with_nvrtc(MASKED));
    EXPECT_OK(build_with_nvrtc(MASKED_2D));
    for (size_t i = 0; i < KB_COUNT(BAD_SHAPES); i++) {
        char *body = bad_body(i, KB_CUDA);
        expect_explained(i, build_with_nvrtc(body));
        free(body);
    }
    EXPECT_FAILURE(build_with_nvrtc("switch (y[0]) { case n: break; }"), KB_BUILD_FAILED,
                   "must have a constant value");
    ck_assert_ptr_null(strstr(kb_last_error(), "Method"));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("tiles");
    TCase *host = tcase_create("host");
    tcase_add_test(host, plans_cover_the_total);
    tcase_add_test(host, bad_plans_are_explained);
    tcase_add_test(host, plans_become_defines);
    tcase_add_test(host, nvrtc_agrees);
    suite_add_tcase(suite, host);
    const TTest *tests[] = {a_plan_and_views_copy_an_array, masked_views_fill_and_drop,
                            views_of_a_matrix_do_not_wrap_round, an_overhang_is_a_fault,
                            bad_shapes_are_explained};
    targets_add(suite, tests, KB_COUNT(tests), true);
    return suite;
}
