/* The counts and sentences that small kernels get. Each is the body, on line 3, of a kernel over
 * the float arrays `in` and `out`, where t and i are the thread's local and global numbers. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "sim/sim.h"
#include "tests/harness.h"

#define NEEDS_SIM() SKIP_UNLESS(KB_CLANG[0], "the simulator needs clang and LLVM")
#define ASSERT_NEAR(value, expected) ck_assert_double_eq_tol(value, expected, 0.03 * (expected))

enum { GROUPS = 1 << 14, THREADS = 256, WARPS = GROUPS * THREADS / 32, FLOATS = 1 << 27 };

typedef struct {
    const char *body;
    size_t groups; /* default: GROUPS */
    bool whole;
} trial;

/* The cost lasts until the next call. */
static const kb_launch_cost *try_cost(trial what)
{
    static kb_launch_cost cost;
    kb_device *dev;
    kb_program *program;
    kb_kernel *kernel;
    kb_buffer *in, *out;
    char *source = kb_format("__global__ void k(const float *in, float *out) {\n"
                             "int t = threadIdx.x, i = blockIdx.x * 256 + t;\n%s\n}\n",
                             what.body);
    ck_assert_int_eq(kb_device_open("sim", &dev), KB_OK);
    kb_program_desc text = {.path = "k.cu", .source = source};
    ck_assert_msg(kb_program_build(dev, &text, &program) == KB_OK, "%s", kb_last_error());
    ck_assert_int_eq(kb_program_kernel(program, "k", &kernel), KB_OK);
    kb_buffer_desc array = {.size = FLOATS * sizeof(float)};
    ck_assert_int_eq(kb_buffer_create(dev, &array, &in), KB_OK);
    ck_assert_int_eq(kb_buffer_create(dev, &array, &out), KB_OK);
    kb_sim_fill(in, &(kb_fill){KB_FILL_UNIFORM, KB_F32, 0, 1, 1});
    kb_sim_fill(out, &(kb_fill){KB_FILL_UNIFORM, KB_F32, 0, 1, 2});

    kb_sim_reset(dev,
                 &(kb_sim_options){.sample = true,
                                   .costing = what.whole ? KB_SIM_COST_WHOLE : KB_SIM_COST_SAMPLE});
    kb_launch_desc launch = {.groups = {what.groups ? what.groups : GROUPS},
                             .threads = {THREADS},
                             .args = {kb_buf(in), kb_buf(out)}};
    ck_assert_msg(kb_launch(kernel, &launch) == KB_OK, "%s", kb_last_error());
    ck_assert_msg(kb_sim_last_report(dev)->cost_count == 1, "no cost for %s", what.body);
    cost = kb_sim_last_report(dev)->costs[0];
    kb_device_close(dev);
    free(source);
    return &cost;
}

static const kb_launch_cost *cost_of(const char *body)
{
    return try_cost((trial){.body = body});
}

START_TEST(sectors_follow_the_stride)
{
    NEEDS_SIM();
    const kb_launch_cost *cost = cost_of("out[i * 8] = in[i];");
    ck_assert_double_eq_tol(cost->counts.load_requests, WARPS, 1e-3);
    ck_assert_double_eq_tol(cost->counts.load_sectors, 4 * WARPS, 1e-3);
    ck_assert_double_eq_tol(cost->counts.store_sectors, 32 * WARPS, 1e-3);
    ASSERT_NEAR(cost->totals.dram_write_bytes, 32.0 * GROUPS * THREADS);

    ck_assert_uint_eq(cost->picture_count, 2);
    const kb_access_picture *store = &cost->pictures[1];
    ck_assert(store->is_write && store->line == 3 && store->cost == 32);
    ck_assert_str_eq(store->name, "out");
    ck_assert_int_eq(store->offsets[31] - store->offsets[0], 31 * 32);
}
END_TEST

START_TEST(a_vector_is_one_request)
{
    NEEDS_SIM();
    const kb_launch_cost *cost = cost_of(
        "float4 v = ((const float4 *)in)[i]; v.x += v.w; v.y *= v.z; ((float4 *)out)[i] = v;");
    ck_assert_double_eq_tol(cost->counts.load_requests, WARPS, 1e-3);
    ck_assert_double_eq_tol(cost->counts.store_requests, WARPS, 1e-3);
    ck_assert_double_eq_tol(cost->counts.store_sectors, 16 * WARPS, 1e-3);
    /* Without the promise of alignment, four floats stay four loads. */
    cost = cost_of("out[i] = in[4 * i] + in[4 * i + 1] + in[4 * i + 2] + in[4 * i + 3];");
    ck_assert_double_eq_tol(cost->counts.load_requests, 4 * WARPS, 1e-3);
}
END_TEST

START_TEST(banks_branches_barriers_and_atomics_are_counted)
{
    NEEDS_SIM();
    const kb_cost_counts *counts =
        &cost_of("__shared__ float s[1024]; s[4 * t] = in[i]; __syncthreads();"
                 "if (t % 2) atomicAdd(out + t / 4, s[4 * (255 - t)]);")
             ->counts;
    ck_assert_double_eq_tol(counts->local_requests, 2 * WARPS, 1e-3);
    ck_assert_double_eq_tol(counts->bank_conflicts, (3 + 3) * WARPS, 1e-3);
    ck_assert_double_eq_tol(counts->barriers, WARPS, 1e-3);
    ck_assert_double_eq_tol(counts->divergent_branches, WARPS, 1e-3);
    ck_assert_double_eq_tol(counts->global_atomics, 16 * WARPS, 1e-3);
    ck_assert_double_eq_tol(counts->atomic_collisions, 8 * WARPS, 1e-3);
}
END_TEST

START_TEST(what_neighbours_share_is_fetched_once)
{
    NEEDS_SIM();
    double one_array = 4.0 * GROUPS * THREADS;
    ASSERT_NEAR(cost_of("out[i] = in[i] + in[i + 256];")->totals.dram_read_bytes, one_array);
    ASSERT_NEAR(cost_of("out[i] = in[i] + in[t + (1 << 26)];")->totals.dram_read_bytes, one_array);
    ASSERT_NEAR(cost_of("out[i] = in[t * gridDim.x + blockIdx.x];")->totals.dram_read_bytes,
                one_array);
}
END_TEST

static const struct {
    const char *condition;
    double groups;
} uneven[] = {
    {"blockIdx.x == 0", 1},
    {"blockIdx.x == gridDim.x - 1", 1},
    {"blockIdx.x < 77", 77},
    {"gridDim.x - blockIdx.x <= 77", 77},
    {"blockIdx.x < gridDim.x / 8", GROUPS / 8.0},
    {"blockIdx.x * 8 / gridDim.x == 6", GROUPS / 8.0},
    {"blockIdx.x % 8 == 0", GROUPS / 8.0},
    {"blockIdx.x % 8 == 5", GROUPS / 8.0},
};

START_TEST(work_in_few_groups_is_weighed_as_it_is)
{
    NEEDS_SIM();
    char *body = kb_format("if (%s) for (int k = 0; k < 64; k++) out[i] += in[i + k * 256];",
                           uneven[_i].condition);
    ASSERT_NEAR(cost_of(body)->counts.flops, uneven[_i].groups * THREADS * 64);
    free(body);
}
END_TEST

START_TEST(a_sample_is_repeatable_and_agrees_with_the_whole)
{
    NEEDS_SIM();
    trial data_decides = {
        .body = "float v = in[i]; while (v < 30) v = v * 1.5f + 0.01f; out[i] = v;", .groups = 600};
    double sampled = try_cost(data_decides)->microseconds;
    const kb_launch_cost *cost = try_cost(data_decides);
    double instructions = cost->counts.instructions;
    ck_assert(cost->microseconds == sampled);
    ck_assert_uint_lt(cost->sampled_groups, 600);

    data_decides.whole = true;
    cost = try_cost(data_decides);
    ck_assert_uint_eq(cost->sampled_groups, 600);
    ASSERT_NEAR(instructions, cost->counts.instructions);
    ASSERT_NEAR(sampled, cost->microseconds);
}
END_TEST

static const char *const sentences[][2] = {
    {"out[i * 4] = 0, out[i * 4 + 1] = 0, out[i * 4 + 2] = 0, out[i * 4 + 3] = 0;",
     "Scattered writes"},
    {"out[i] = in[i] + in[i + (1 << 23)] + in[i + (1 << 24)];", "Memory bandwidth"},
    {"out[i] = in[t * gridDim.x + blockIdx.x];",
     "Scattered reads set the pace: on line 3 a warp touches 32"},
    {"atomicAdd(out, in[i]);", "Global atomics set the pace: those on line 3"},
    {"int *lock = (int *)out + 1; if (t == 0) { while (atomicCAS(lock, 0, 1) == 1); "
     "atomicAdd(out, 1.0f); atomicExch(lock, 0); }",
     "A lock sets the pace: until line 3"},
    {"__shared__ float s[8192]; s[32 * t] = in[i]; __syncthreads(); out[i] = s[32 * (255 - t)];",
     "Bank conflicts set the pace: on line 3"},
    {"if (t == 0) for (int k = 0; k < 256; k++) out[i + k] = in[i + k];", "Serial work"},
    {"if (i < 256) for (int k = i; k < 1 << 20; k += 256) out[k] = in[k];", "Too few blocks"},
    {"float v = in[i]; for (int k = 0; k < 200; k++) __syncthreads(); out[i] = v;", "Barriers"},
    {"double v = in[i]; for (int k = 0; k < 200; k++) v = v * v + 0.1; out[i] = v;",
     "Double precision"},
    {"if (i == 0) out[0] = 1;", "Starting idle blocks"},
    {"if (t == 0) out[blockIdx.x] = 1;", "Starting"},
};

START_TEST(a_float_added_by_two_exchanges_is_no_lock)
{
    NEEDS_SIM();
    const kb_launch_cost *cost = cost_of(
        "for (float v = t ? 0 : in[i]; v != 0;) v = atomicExch(out, atomicExch(out, 0) + v);");
    ck_assert_double_gt(cost->counts.global_atomics, 0);
    ck_assert_double_eq(cost->counts.lock_turns, 0);
}
END_TEST

START_TEST(the_sentence_names_the_cause)
{
    NEEDS_SIM();
    kb_text text = {0};
    kb_launch_cost cost = *cost_of(sentences[_i][0]);
    kb_cost_explain(&cost, &text);
    ck_assert_msg(strncmp(text.data, sentences[_i][1], strlen(sentences[_i][1])) == 0, "%s",
                  text.data);
    ck_assert_msg(!strstr(text.data, "group") && !strstr(text.data, "ocal memory") &&
                      !strstr(text.data, "compute unit"),
                  "%s", text.data);
    kb_text_free(&text);

    cost.is_cuda = false;
    kb_cost_explain(&cost, &text);
    ck_assert_msg(!strstr(text.data, "block") && !strstr(text.data, "hared memory") &&
                      !strstr(text.data, "multiprocessor"),
                  "%s", text.data);
    kb_text_free(&text);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("cost");
    TCase *counts = tcase_create("counts");
    tcase_add_test(counts, sectors_follow_the_stride);
    tcase_add_test(counts, a_vector_is_one_request);
    tcase_add_test(counts, a_float_added_by_two_exchanges_is_no_lock);
    tcase_add_test(counts, banks_branches_barriers_and_atomics_are_counted);
    tcase_add_test(counts, what_neighbours_share_is_fetched_once);
    tcase_add_loop_test(counts, work_in_few_groups_is_weighed_as_it_is, 0, KB_COUNT(uneven));
    tcase_add_test(counts, a_sample_is_repeatable_and_agrees_with_the_whole);
    tcase_add_loop_test(counts, the_sentence_names_the_cause, 0, KB_COUNT(sentences));
    suite_add_tcase(suite, counts);
    return suite;
}
