/* Checked launches give the same findings, outputs and counts on the quick paths, on any number of
 * cores, as on the general code alone. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "sim/exec/chunks.h"
#include "sim/sim.h"
#include "tests/targets.h"

enum { LOAD, STORE, ADD, BARRIER, WARP_SYNC, HALF_WARP_SYNC };
enum { GROUP_BYTES = 4096, THREADS = 64, STEPS = 12, FEW_GROUPS = 3, MANY_GROUPS = 330 };
enum { SMALL_PLANS = 150, LARGE_PLANS = 6 };

/* Thread t takes element first + t % 16 * stride + t / 16 * pitch, of its group's part. */
typedef struct {
    int verb, size, is_shared, stride, first, pitch, lanes;
    int only_group; /* or -1 */
} step;

typedef struct {
    step steps[STEPS];
    size_t groups;
    bool is_unset;
    kb_sim_options options;
} plan;

static uint64_t state;

static int below(int limit)
{
    return (int)(kb_mix(0, state++) % (unsigned)limit);
}

static step random_access(void)
{
    static const int sizes[] = {4, 4, 4, 1, 8, 16};
    static const int lanes[] = {-1, -1, -1, 0xFFFF, 1, 0x55555555, -2};
    int stride = 1 + (below(4) == 0);
    return (step){LOAD,     sizes[below(6)],        below(2),        stride,
                  below(9), 16 * stride + below(2), lanes[below(7)], -1};
}

/* Each thread keeps to its own elements, or waits at a barrier, but for one step in `slips`. */
static plan random_plan(uint64_t seed, size_t groups, int slips)
{
    state = seed << 32;
    plan p = {.groups = groups, .is_unset = below(6) == 0, .options.order_seed = seed};
    p.options.goes_on = p.options.defers_garbage = below(2);
    step usual = random_access();
    for (step *s = p.steps; s < p.steps + STEPS; s++) {
        *s = usual;
        s->verb = below(usual.size == 4 ? BARRIER + 1 : ADD);
        if (below(4) == 0) {
            s->verb = below(slips) ? BARRIER : WARP_SYNC + below(2);
            usual = random_access();
        } else if (below(slips) == 0) {
            s->stride = below(2);
            s->first += below(2) ? below(20) : (below(600) - 300) * GROUP_BYTES / s->size;
            s->only_group = below((int)groups);
        }
    }
    return p;
}

static uint64_t hash_of(kb_buffer *buffer)
{
    size_t size = kb_buffer_size(buffer);
    return kb_hash(kb_sim_bytes(buffer, 0, size), size);
}

/* All that the launch has told or left, as malloc'd text. */
static char *describe_run(kb_device *dev, kb_kernel *kernel, const plan *p, const char *engine)
{
    kb_buffer *buffers[] = {test_buffer(dev, p->steps, sizeof p->steps),
                            test_buffer(dev, NULL, p->groups * GROUP_BYTES),
                            test_buffer(dev, NULL, p->groups * THREADS * sizeof(int))};
    if (!p->is_unset)
        kb_sim_fill(buffers[1], &(kb_fill){KB_FILL_INTEGERS, KB_I32, 0, 3, 1});
    setenv("KB_SIM_ENGINE", engine, 1);
    kb_sim_reset(dev, &p->options);
    kb_status status = kb_launch(kernel, &(kb_launch_desc){{p->groups},
                                                           {THREADS},
                                                           {kb_buf(buffers[0]), kb_buf(buffers[1]),
                                                            kb_buf(buffers[2]), kb_int(STEPS)}});
    kb_text text = {0};
    const kb_sim_report *report = kb_sim_last_report(dev);
    for (size_t i = 0; i < report->finding_count; i++) {
        kb_finding finding = report->findings[i];
        kb_finding_word(&finding);
        kb_text_printf(&text, "%s: %s\n", kb_finding_name(&finding), finding.message);
        kb_finding_free(&finding);
    }
    kb_text_printf(&text, "status %d, %llu instructions, outputs %llx %llx", status,
                   (unsigned long long)report->instructions,
                   (unsigned long long)hash_of(buffers[1]),
                   (unsigned long long)hash_of(buffers[2]));
    for (size_t i = 0; i < KB_COUNT(buffers); i++)
        kb_buffer_destroy(buffers[i]);
    return text.data;
}

/* Returns whether it has a race. */
static bool compare(kb_device *dev, kb_kernel *kernel, const plan *p, const char *engine)
{
    char *expected = describe_run(dev, kernel, p, "interpreter");
    char *got = describe_run(dev, kernel, p, engine);
    ck_assert_msg(strcmp(got, expected) == 0, "seed %d gives\n%s\nand not\n%s",
                  (int)p->options.order_seed, got, expected);
    bool races = strstr(got, "race: ");
    free(expected);
    free(got);
    return races;
}

static kb_device *open_with(const char *name, kb_kernel **kernel)
{
    kb_device *dev = NULL;
    EXPECT_OK(kb_device_open("sim", &dev));
    EXPECT_OK(kb_kernel_load(dev, "runtime/tests/quick/plans.cu", name, kernel));
    return dev;
}

static const char *const kernels[] = {"with_barriers", "with_warp_syncs"};

START_TEST(random_accesses_fare_alike)
{
    static const char *const engines[] = {"", "avx2", "sse2"};
    SKIP_UNLESS(kb_sim_compiler(), "clang and LLVM are not installed");
    kb_kernel *kernel = NULL;
    kb_device *dev = open_with(kernels[_i], &kernel);
    int races = 0;
    for (int seed = 0; seed < SMALL_PLANS; seed++) {
        plan p = random_plan((uint64_t)seed, FEW_GROUPS, 6);
        races += compare(dev, kernel, &p, engines[seed % 3]);
    }
    ck_assert_msg(races > SMALL_PLANS / 10 && races < SMALL_PLANS * 9 / 10, "%d races", races);
    kb_device_close(dev);
}

START_TEST(groups_that_run_ahead_fare_alike)
{
    SKIP_UNLESS(kb_sim_compiler(), "clang and LLVM are not installed");
    SKIP_UNLESS(kb_core_count() > 1, "there is only one core");
    kb_kernel *kernel = NULL;
    kb_device *dev = open_with(kernels[_i], &kernel);
    for (int seed = 0; seed < LARGE_PLANS; seed++) {
        plan p = random_plan((uint64_t)seed + (uint64_t)_i * LARGE_PLANS, MANY_GROUPS, 12);
        p.is_unset = false;
        compare(dev, kernel, &p, "");
    }
    kb_device_close(dev);
}

/* The last group reads or writes what the first wrote, long after that chunk was packed. */
START_TEST(a_race_across_the_grid_names_both_threads)
{
    SKIP_UNLESS(kb_sim_compiler(), "clang and LLVM are not installed");
    kb_kernel *kernel = NULL;
    kb_device *dev = open_with(kernels[0], &kernel);
    plan p = {.groups = MANY_GROUPS, .options.goes_on = true};
    p.steps[0] = (step){STORE, 4, false, 1, 0, 16, -1, -1};
    p.steps[1] =
        (step){_i, 4, false, 1, 7 - (MANY_GROUPS - 1) * GROUP_BYTES / 4, 0, 1, MANY_GROUPS - 1};
    ck_assert(compare(dev, kernel, &p, ""));
    char *said = describe_run(dev, kernel, &p, "");
    ck_assert_msg(strstr(said, "thread 7 of block 0 ") && strstr(said, "of block 329 "), "%s",
                  said);
    free(said);
    kb_device_close(dev);
}

START_TEST(a_flood_of_garbage_is_followed_to_each_output)
{
    SKIP_UNLESS(kb_sim_compiler(), "clang and LLVM are not installed");
    kb_kernel *kernel = NULL;
    kb_device *dev = open_with("add_to_the_written", &kernel);
    enum { GROUPS = 200, COUNT = GROUPS * THREADS, WRITTEN = COUNT - 45 };
    kb_buffer *in = test_buffer(dev, NULL, COUNT * sizeof(float)),
              *out = test_buffer(dev, NULL, COUNT * sizeof(float));
    kb_sim_reset(dev, &(kb_sim_options){.defers_garbage = true});
    kb_launch_desc launch = {{GROUPS}, {THREADS}, {kb_buf(out), kb_buf(in), kb_int(WRITTEN)}};
    EXPECT_OK(kb_launch(kernel, &launch));
    launch.args[0] = kb_buf(in);
    launch.args[1] = kb_buf(out);
    launch.args[2] = kb_int(-1);
    EXPECT_OK(kb_launch(kernel, &launch));

    const sim_memory *memory = out->impl;
    for (size_t i = 0; i < COUNT * sizeof(float); i++)
        if (memory->marks[i] != (i / sizeof(float) == WRITTEN ? SIM_DEFINED : SIM_GARBAGE))
            ck_abort_msg("byte %zu has mark %d", i, memory->marks[i]);
    static float host[COUNT];
    EXPECT_FAILURE(kb_buffer_read(out, host, sizeof host), KB_KERNEL_FAULT, "uninitialized");
    kb_device_close(dev);
}

/* Runs of a seeded length, each of which rises with a seeded step and period. */
static void make_stamps(uint64_t seed, uint32_t *words, size_t count)
{
    state = seed << 32;
    for (size_t i = 0; i < count;) {
        uint32_t first = (uint32_t)below(INT32_MAX) * (uint32_t)below(3), rise = (uint32_t)below(2);
        uint32_t period = 1U << below(5);
        for (uint32_t k = 0, length = 1U << below(10); k < length && i < count; k++)
            words[i++] = first + k / period * rise;
    }
}

START_TEST(a_packed_history_loses_nothing)
{
    enum { CHUNKS = 700 };
    static sim_launch launch;
    uint32_t expected[2 * SIM_CHUNK];
    sim_history history = {0};
    size_t packed = 0;
    sim_history_create(&history, (size_t)CHUNKS * SIM_CHUNK, true);
    for (size_t i = 0; i < (size_t)2 * CHUNKS; i++) {
        size_t index = i % CHUNKS, kind = index % SIM_ACCESS_KINDS;
        packed += history.chunks[index].packed != NULL;
        struct sim_chunk *chunk =
            sim_chunk_for(&launch, &history, index * SIM_CHUNK, index % 5 ? 4 : 1);
        size_t count = 2 * sim_cell_count(chunk);
        make_stamps(index, i < CHUNKS ? sim_add_slot(chunk, kind, 0) : expected, count);
        ck_assert(i < CHUNKS || !memcmp(chunk->slots[kind][0], expected, count * sizeof *expected));
    }
    ck_assert_uint_gt(packed, CHUNKS / 2);
    sim_history_free(&history);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("quick");
    TCase *launches = tcase_create("launches"), *history = tcase_create("history");
    tcase_add_loop_test(launches, random_accesses_fare_alike, 0, 2);
    tcase_add_loop_test(launches, groups_that_run_ahead_fare_alike, 0, 2);
    tcase_add_loop_test(launches, a_race_across_the_grid_names_both_threads, LOAD, ADD + 1);
    tcase_add_test(launches, a_flood_of_garbage_is_followed_to_each_output);
    tcase_add_test(history, a_packed_history_loses_nothing);
    suite_add_tcase(suite, launches);
    suite_add_tcase(suite, history);
    return suite;
}
