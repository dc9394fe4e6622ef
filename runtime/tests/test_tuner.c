/* The tuner: its order, its check, its cache and its curve. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "tests/targets.h"

/* y[i] = i + add, by a group of one thread for each tile. FLAW spoils some candidates. */
#define BODY(group)                                                                                \
    "y, int add) { FLAW\n"                                                                         \
    "for (int i = " group " * TILE; i < TOTAL && i < (" group " + 1) * TILE; i++)\n"               \
    "    y[i] = i + add; }\n"
static const char *const SOURCES[] = {
    [KB_OPENCL] = "__kernel void k(__global int *" BODY("(int)get_group_id(0)"),
    [KB_CUDA] = "__global__ void k(int *" BODY("(int)blockIdx.x"),
};

enum { TOTAL = 1280, MOST_CHECKS = 32 };

static struct {
    size_t total, loops, checks;
    size_t checked_loops[MOST_CHECKS];
    size_t reject_loops;
    int add;
} seen;

static kb_tuning tuning;

static kb_status fit(void *context, const kb_tile_plan *plan, kb_launch_desc *launch)
{
    ck_assert_ptr_eq(context, &seen);
    seen.total = plan->total;
    launch->groups[0] = seen.loops = plan->loops;
    return KB_OK;
}

static bool is_right(void *context, const void *output)
{
    ck_assert_ptr_eq(context, &seen);
    seen.checked_loops[seen.checks++ % MOST_CHECKS] = seen.loops;
    for (size_t i = 0; i < seen.total; i++)
        if (((const int *)output)[i] != (int)i + seen.add)
            return false;
    return seen.loops != seen.reject_loops;
}

static kb_tune_desc describe(kb_device *dev, const char *flaw)
{
    kb_buffer *y = test_buffer(dev, NULL, TOTAL * sizeof(int));
    return (kb_tune_desc){
        .program = {.source = SOURCES[kb_device_language(dev)], .defines = {flaw}},
        .kernel = "k",
        .launch = {.threads = {1}, .args = {kb_buf(y), kb_int(0)}},
        .total = TOTAL,
        .output = y,
        .check = is_right,
        .prepare = fit,
        .context = &seen,
    };
}

static void expect_search(kb_device *dev, const kb_tune_desc *desc, bool from_cache)
{
    seen.checks = 0;
    EXPECT_OK(kb_tune(dev, desc, &tuning));
    ck_assert_int_eq(tuning.from_cache, from_cache);
    ck_assert_int_eq(seen.checks == 1, from_cache);
}

/* The idle candidate is the fastest, and follows one that left the right answer behind. */
START_TEST(the_fastest_right_candidate_wins)
{
    OPEN_TARGET(dev);
    kb_tune_desc desc = describe(dev, "FLAW=if (TILE == 40) return; typedef int t[TILE - 15];");
    memcpy(desc.counts, (size_t[]){16, 32, 128, 1}, 4 * sizeof(size_t));
    desc.retune = true;
    expect_search(dev, &desc, false);
    const kb_tune_point *points = tuning.points;
    ck_assert(points[0].outcome == KB_TUNE_TIMED && points[1].outcome == KB_TUNE_WRONG);
    ck_assert(points[2].outcome == KB_TUNE_REFUSED && points[3].outcome == KB_TUNE_TIMED);
    ck_assert_uint_eq(tuning.count, points[0].microseconds <= points[3].microseconds ? 16 : 1);
    ck_assert_uint_eq(tuning.plan.tile, TOTAL / tuning.count);
    ck_assert_int_eq(tuning.modelled, kb_device_describe(dev)->type == KB_DEVICE_SIMULATOR);

    size_t winner = tuning.count;
    desc.retune = false;
    expect_search(dev, &desc, true);
    ck_assert(tuning.count == winner && points[1].outcome == KB_TUNE_WRONG);

    int y[TOTAL];
    EXPECT_OK(kb_buffer_read(desc.output, y, sizeof y));
    ck_assert(is_right(&seen, y));
    desc.launch.groups[0] = tuning.plan.loops;
    desc.launch.args[1] = kb_int(seen.add = 5);
    EXPECT_OK(kb_launch(tuning.kernel, &desc.launch));
    EXPECT_OK(kb_buffer_read(desc.output, y, sizeof y));
    ck_assert(is_right(&seen, y));
}
END_TEST

#define OPEN_SIMULATOR(dev)                                                                        \
    OPEN_TARGET(dev);                                                                              \
    ck_assert_int_eq(kb_device_describe(dev)->type, KB_DEVICE_SIMULATOR)

START_TEST(it_searches_in_the_advised_order)
{
    OPEN_SIMULATOR(dev);
    kb_tune_desc desc = describe(dev, "FLAW=");
    desc.variant = "order";
    expect_search(dev, &desc, false);
    const size_t order[] = {16, 32, 8, 64, 1, 128, tuning.count};
    ck_assert_uint_eq(seen.checks, KB_COUNT(order));
    ck_assert_mem_eq(seen.checked_loops, order, sizeof order);

    char *curve = kb_tuning_curve(&tuning);
    ck_assert_msg(strstr(curve, "modelled us") && strstr(curve, "1.00  ########## best\n") &&
                      strstr(curve, "\n     1     1280 ") == strchr(curve, '\n'),
                  "%s", curve);
    free(curve);
}
END_TEST

START_TEST(unfit_counts_are_skipped)
{
    OPEN_SIMULATOR(dev);
    kb_tune_desc desc = describe(dev, "FLAW=");
    memcpy(desc.counts, (size_t[]){1, 3, 20, 21}, 4 * sizeof(size_t));
    desc.multiple = 32;
    desc.max_tile = 500;
    desc.even = true;
    expect_search(dev, &desc, false);
    const kb_tune_point *points = tuning.points;
    ck_assert(points[0].outcome == KB_TUNE_TOO_LARGE && points[1].outcome == KB_TUNE_UNEVEN);
    ck_assert(points[1].tile == 448 && points[3].outcome == KB_TUNE_REPEATED);
    ck_assert(tuning.count == 20 && seen.checks == 2);
}
END_TEST

START_TEST(the_cache_tells_shapes_and_sources_apart)
{
    OPEN_SIMULATOR(dev);
    char *stem = kb_format("%s/tuned", getenv("TMPDIR"));
    char *path = kb_format("%s.%s", stem, kb_device_language(dev) == KB_CUDA ? "cu" : "cl");
    kb_tune_desc desc = describe(dev, "FLAW=");
    const char *source = desc.program.source;
    EXPECT_OK(kb_write_file(path, source, strlen(source)));
    desc.program = (kb_program_desc){.path = stem, .defines = {"FLAW="}};
    desc.counts[0] = 2;
    desc.counts[1] = 16;
    expect_search(dev, &desc, false);
    expect_search(dev, &desc, true);

    desc.total = TOTAL / 2;
    expect_search(dev, &desc, false);
    desc.launch.args[1] = kb_int(seen.add = 1);
    expect_search(dev, &desc, false);
    desc.variant = "sorted";
    expect_search(dev, &desc, false);
    EXPECT_OK(kb_write_file(path, source, strlen(source) - 1));
    expect_search(dev, &desc, false);
    expect_search(dev, &desc, true);

    seen.reject_loops = tuning.count; /* a remembered winner is not taken on trust */
    expect_search(dev, &desc, false);
    ck_assert_uint_ne(tuning.count, seen.reject_loops);
    free(path);
    free(stem);
}
END_TEST

START_TEST(failures_are_explained)
{
    OPEN_SIMULATOR(dev);
    kb_tune_desc desc = describe(dev, "FLAW=return;");
    desc.counts[0] = 4;
    EXPECT_FAILURE(kb_tune(dev, &desc, &tuning), KB_INVALID, "WRONG RESULT");
    desc.program.defines[0] = "FLAW=nonsense;";
    EXPECT_FAILURE(kb_tune(dev, &desc, &tuning), KB_BUILD_FAILED, "nonsense");
    desc.program.defines[0] = "FLAW=y[TOTAL] = 0;";
    EXPECT_FAILURE(kb_tune(dev, &desc, &tuning), KB_KERNEL_FAULT, "with 4 loops and a tile of 320");
    ck_assert_ptr_null(tuning.kernel);
    desc.total = 0;
    EXPECT_FAILURE(kb_tune(dev, &desc, &tuning), KB_INVALID, ".total is 0");
    EXPECT_FAILURE(kb_tune(NULL, &desc, &tuning), KB_INVALID, "open device");
    desc.check = NULL;
    EXPECT_FAILURE(kb_tune(dev, &desc, &tuning), KB_INVALID, ".check");
    EXPECT_FAILURE(kb_tune(dev, NULL, &tuning), KB_INVALID, ".kernel");
    EXPECT_FAILURE(kb_tune(dev, &desc, NULL), KB_INVALID, "NULL");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("tuner");
    TCase *search = tcase_create("search"); /* on target 0, the simulator */
    tcase_add_test(search, it_searches_in_the_advised_order);
    tcase_add_test(search, unfit_counts_are_skipped);
    tcase_add_test(search, the_cache_tells_shapes_and_sources_apart);
    tcase_add_test(search, failures_are_explained);
    suite_add_tcase(suite, search);
    const TTest *tests[] = {the_fastest_right_candidate_wins};
    targets_add(suite, tests, KB_COUNT(tests), true);
    return suite;
}
