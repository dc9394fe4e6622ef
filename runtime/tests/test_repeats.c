/* Launches that repeat: what is saved, and that nothing else changes. */
#include <string.h>

#include "sim/ir/oblivious.h"
#include "sim/program.h"
#include "sim/sim.h"
#include "tests/targets.h"

#define NEEDS_LLVM() SKIP_UNLESS(kb_sim_compiler(), "clang and LLVM are not installed")

enum { N = 256, BUFFERS = 3, STEPS = 150 };

static const char source[] =
    "#define K(name) __global__ void name(float *a, float *b, int n)\n"
    "#define i (blockIdx.x * blockDim.x + threadIdx.x)\n"
    "struct View { float *p; int n; __device__ float &at(int k) { return p[k % n]; } };\n"
    "__device__ int calls;\n"
    "K(scale) { if (i < n) b[i] = 0.3f * a[i] + a[i] / 7; }\n"
    "K(axpy) { b[i] += 0.1f * a[i]; }\n"
    "K(sum) { atomicAdd((int *)b, (int)a[i] & 1); }\n"
    "K(viewed) { View v{a, n}; float t[2] = {v.at(i), v.at(i + 1)}; b[i] = t[n & 1]; }\n"
    "K(root) { b[i] = sqrtf(b[i]) - 1; }\n"
    "K(counted) { b[i] = atomicAdd(&calls, 1); }\n"
    "K(branch) { if (a[i] > 5) b[0] = i; else b[i] = 1; }\n"
    "K(gather) { b[i] = a[(int)a[i] & 255]; }\n"
    "K(divide) { b[i] = n / (int)a[i]; }\n"
    "K(later) { int k = 0; for (int r = 0; r < n; r += 99) { b[i] = a[k]; k = (int)a[i] & 7; } }\n"
    "K(hidden) { int t[2] = {}; t[n & 1] = (int)a[i] & 7; b[i] = a[t[0]]; }\n"
    "K(chosen) { int t = 0, u = 0; *(n ? &t : &u) = (int)a[i] & 7; b[i] = a[t]; }\n"
    "K(shared) { __shared__ int s[64]; s[i % 64] = (int)a[i] & 7; b[i] = a[s[i % 64]]; }\n"
    "K(shuffled) { b[i] = __shfl_sync(~0u, 1.f * i, (int)a[i] & 31); }\n";

static const char *const names[] = {"scale",   "axpy",   "sum",    "viewed",  "root",
                                    "counted", "branch", "gather", "divide",  "later",
                                    "hidden",  "chosen", "shared", "shuffled"};
enum { ROOT = 4, OBLIVIOUS = 6, BRANCH = 6 };

typedef struct {
    kb_device *dev;
    kb_sim_options options;
    kb_kernel *kernels[KB_COUNT(names)];
    kb_buffer *buffers[BUFFERS];
    uint64_t kinds[KB_COUNT(names)]; /* of each kernel's findings so far, as bits */
} bench;

static void set_up(bench *b, bool checks_once)
{
    kb_program *program = NULL;
    *b = (bench){
        .options = {.goes_on = true, .defers_garbage = true, .checks_repeats_once = checks_once}};
    EXPECT_OK(kb_device_open("sim", &b->dev));
    EXPECT_OK(kb_program_build(b->dev, &(kb_program_desc){.source = source, .language = KB_CUDA},
                               &program));
    for (size_t k = 0; k < KB_COUNT(names); k++)
        EXPECT_OK(kb_program_kernel(program, names[k], &b->kernels[k]));
    for (size_t i = 0; i < BUFFERS; i++)
        b->buffers[i] = test_buffer(b->dev, NULL, sizeof(float[N]));
}

static void upload(const bench *b, size_t buffer, float value)
{
    float values[N];
    for (size_t i = 0; i < N; i++)
        values[i] = value + (float)(i % 3);
    EXPECT_OK(kb_buffer_write(b->buffers[buffer], values, sizeof values));
}

/* Returns its modelled time. */
static double launch(bench *b, size_t kernel, size_t from, size_t to)
{
    kb_event *event = NULL;
    double microseconds = 0;
    kb_sim_reset(b->dev, &b->options);
    kb_launch_desc desc = {.groups = {N / 64},
                           .threads = {64},
                           .args = {kb_buf(b->buffers[from]), kb_buf(b->buffers[to]), kb_int(N)},
                           .event = &event};
    if (kb_launch(b->kernels[kernel], &desc) == KB_OK)
        kb_event_microseconds(event, &microseconds);
    kb_event_destroy(event);
    const kb_sim_report *report = kb_sim_last_report(b->dev);
    for (size_t i = 0; i < report->finding_count; i++)
        b->kinds[kernel] |= (uint64_t)1 << report->findings[i].kind;
    return microseconds;
}

START_TEST(only_kernels_that_data_cannot_steer_are_oblivious)
{
    NEEDS_LLVM();
    bench b;
    set_up(&b, true);
    for (size_t k = 0; k < KB_COUNT(names); k++)
        ck_assert_msg(sim_is_oblivious(&((const sim_kernel *)b.kernels[k]->impl)->checked) ==
                          (k < OBLIVIOUS),
                      "%s", names[k]);
    kb_device_close(b.dev);
}
END_TEST

START_TEST(a_repeat_costs_nothing_until_its_data_change)
{
    NEEDS_LLVM();
    bench b;
    set_up(&b, true);
    upload(&b, 0, 1);
    double first = launch(&b, BRANCH, 0, 1);
    ck_assert_uint_gt(kb_sim_last_report(b.dev)->instructions, 0);
    ck_assert_double_eq(launch(&b, BRANCH, 0, 1), first);
    ck_assert_uint_eq(kb_sim_last_report(b.dev)->instructions, 0);
    ck_assert_uint_eq(b.kinds[BRANCH], 0);
    upload(&b, 0, 9);
    launch(&b, BRANCH, 0, 1);
    ck_assert_uint_eq(b.kinds[BRANCH], 1 << KB_FINDING_RACE);
    kb_device_close(b.dev);
}
END_TEST

START_TEST(a_nan_in_a_late_round_still_has_its_line)
{
    NEEDS_LLVM();
    bench b;
    float values[N];
    set_up(&b, true);
    upload(&b, 1, 1e6f);
    for (int round = 0; round < 8; round++)
        launch(&b, ROOT, 0, 1);
    EXPECT_OK(kb_buffer_read(b.buffers[1], values, sizeof values));
    const kb_sim_report *report = kb_sim_last_report(b.dev);
    ck_assert_uint_eq(report->finding_count, 1);
    ck_assert_int_eq(report->findings[0].kind, KB_FINDING_NOT_A_NUMBER);
    ck_assert_uint_eq(report->findings[0].places[0].line, 9);
    kb_device_close(b.dev);
}
END_TEST

START_TEST(any_sequence_ends_as_if_each_launch_were_checked)
{
    NEEDS_LLVM();
    setenv("KB_SIM_ENGINE", _i == 0 ? "native" : "interpreter", 1);
    bench once, always;
    set_up(&once, true);
    set_up(&always, false);
    uint64_t saved = 0, pick = 0;
    for (uint64_t step = 0; step < STEPS; step++) {
        uint64_t r = kb_mix((uint64_t)_i, step);
        pick = r % 4 == 0 || step == 0 ? kb_scramble(r) : pick;
        size_t kernel = pick % KB_COUNT(names), from = (pick >> 16) % BUFFERS;
        size_t to = (from + 1 + (pick >> 24) % 2) % BUFFERS;
        float values[2][N];
        for (bench *b = &once; b; b = b == &once ? &always : NULL) {
            if ((r >> 8) % 3 == 0)
                upload(b, (r >> 16) % BUFFERS, (float)((r >> 24) % 6));
            launch(b, kernel, from, to);
            saved += kb_sim_last_report(b->dev)->instructions == 0;
            memcpy(values[b == &once], kb_sim_bytes(b->buffers[to], 0, sizeof *values),
                   sizeof *values);
        }
        ck_assert_msg(once.kinds[kernel] == always.kinds[kernel], "%s, step %d", names[kernel],
                      (int)step);
        /* Where the checked run has a finding, any value may come of it. */
        if (always.kinds[kernel] & 1 << KB_FINDING_RACE)
            for (bench *b = &once; b; b = b == &once ? &always : NULL)
                upload(b, to, 1);
        else
            ck_assert_mem_eq(values[0], values[1], sizeof *values);
    }
    ck_assert_uint_gt(saved, 0);
    kb_device_close(once.dev);
    kb_device_close(always.dev);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("repeats");
    TCase *tests = tcase_create("repeats");
    tcase_add_test(tests, only_kernels_that_data_cannot_steer_are_oblivious);
    tcase_add_test(tests, a_repeat_costs_nothing_until_its_data_change);
    tcase_add_test(tests, a_nan_in_a_late_round_still_has_its_line);
    tcase_add_loop_test(tests, any_sequence_ends_as_if_each_launch_were_checked, 0, 6);
    suite_add_tcase(suite, tests);
    return suite;
}
