/* The simulator's own machinery: sampling, limits, and races against a definition. */
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "base/base.h"
#include "sim/sim.h"
#include "tests/targets.h"

enum { GROUP = 256, FULL = 1 << 26 };

static kb_device *dev;

#define OPEN_SIMULATOR()                                                                           \
    SKIP_UNLESS(kb_sim_compiler(), "clang and LLVM are not installed");                            \
    EXPECT_OK(kb_device_open("sim", &dev))

static void close_simulator(void)
{
    kb_device_close(dev);
    dev = NULL;
}

/* The body of a kernel that has `in`, `out` and its own index, `i`. */
static kb_status run(const char *body, size_t groups, size_t threads, kb_buffer *in, kb_buffer *out)
{
    char *source = kb_format("__global__ void k(int *in, int *out) {\n"
                             "int i = blockIdx.x * blockDim.x + threadIdx.x;\n%s\n}",
                             body);
    kb_program *program = NULL;
    kb_kernel *kernel = NULL;
    EXPECT_OK(
        kb_program_build(dev, &(kb_program_desc){.path = "k.cu", .source = source}, &program));
    EXPECT_OK(kb_program_kernel(program, "k", &kernel));
    free(source);
    return kb_launch(kernel, &(kb_launch_desc){.groups = {groups},
                                               .threads = {threads},
                                               .args = {kb_buf(in), kb_buf(out)}});
}

static const kb_fill numbers = {
    .kind = KB_FILL_INTEGERS, .element = KB_I32, .high = 999, .seed = 5};

static kb_buffer *filled(size_t count)
{
    kb_buffer *buffer = test_buffer(dev, NULL, count * sizeof(int));
    kb_sim_fill(buffer, &numbers);
    return buffer;
}

static long peak_kibibytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

static int element_of(kb_buffer *buffer, size_t index)
{
    int value = 0;
    EXPECT_OK(kb_buffer_read_async(
        buffer, &value, &(kb_copy_desc){.size = sizeof value, .offset = index * sizeof value}));
    EXPECT_OK(kb_device_finish(dev));
    return value;
}

START_TEST(a_sample_runs_on_generated_inputs_in_little_memory)
{
    OPEN_SIMULATOR();
    long before = peak_kibibytes();
    kb_buffer *out = test_buffer(dev, NULL, FULL * sizeof(int));
    kb_sim_reset(dev, &(kb_sim_options){.sample = true});
    EXPECT_OK(run("out[i] = in[i] + 1;", FULL / GROUP, GROUP, filled(FULL), out));

    size_t written = 0, eighths[8] = {0}, size = 0;
    for (size_t offset = 0; kb_sim_next_written(out, &offset, &size); offset += size) {
        size_t first = offset / sizeof(int);
        ck_assert_int_eq(element_of(out, first), (int)kb_fill_value(&numbers, first) + 1);
        written += size / sizeof(int);
        eighths[first / (FULL / 8)]++;
    }
    ck_assert_double_eq((double)written / FULL, kb_sim_last_report(dev)->sampled_share);
    for (size_t i = 0; i < KB_COUNT(eighths); i++)
        ck_assert_uint_ge(eighths[i], 16);
    ck_assert_int_lt(peak_kibibytes() - before, 64 << 10);
}

START_TEST(a_sample_holds_the_last_group)
{
    OPEN_SIMULATOR();
    kb_sim_reset(dev, &(kb_sim_options){.sample = true});
    EXPECT_FAILURE(run("out[i] = in[i + 1];", FULL / GROUP, GROUP, filled(FULL), filled(FULL)),
                   KB_KERNEL_FAULT, "in[67108864]");
}

START_TEST(a_sample_that_needs_skipped_groups_says_so)
{
    static const char *const bodies[] = {
        "out[i] = in[i];",
        "if (i == 0) for (;;) out[0]++;",
        "if (threadIdx.x == 0 && atomicAdd(out, 1) >= 0) while (atomicAdd(out, 0) < gridDim.x);",
    };
    OPEN_SIMULATOR();
    kb_buffer *between = test_buffer(dev, NULL, FULL * sizeof(int)), *out = filled(FULL);
    kb_sim_reset(dev, &(kb_sim_options){.sample = true, .instruction_limit = 1000000});
    EXPECT_OK(run("out[i] = i;", FULL / GROUP, GROUP, out, between));
    ck_assert(!kb_sim_last_report(dev)->sample_failed);
    EXPECT_OK(run(bodies[_i], FULL / GROUP, GROUP, between, out));
    ck_assert(kb_sim_last_report(dev)->sample_failed);
}

START_TEST(a_whole_unchecked_run_never_holds_a_seeded_input)
{
    enum { SIZE = FULL / 4, READS = 64, THREADS = SIZE / READS };
    static const struct {
        size_t by_thread, by_read;
    } steps[] = {{1, THREADS}, {READS, 1}, {3, 1001}};
    OPEN_SIMULATOR();
    kb_buffer *in = NULL, *out = test_buffer(dev, NULL, THREADS * sizeof(int));
    EXPECT_OK(kb_buffer_create(
        dev, &(kb_buffer_desc){.size = SIZE * sizeof(int), .flags = KB_READ_ONLY}, &in));
    kb_sim_fill(in, &numbers);
    char *body = kb_format(
        "int s = 0; for (int k = 0; k < %d; k++) s ^= in[i * %zu + k * %zu] + k; out[i] = s;",
        READS, steps[_i].by_thread, steps[_i].by_read);
    long before = peak_kibibytes();
    kb_sim_reset(dev, &(kb_sim_options){.unchecked = true});
    EXPECT_OK(run(body, THREADS / GROUP, GROUP, in, out));
    free(body);
    ck_assert_int_lt(peak_kibibytes() - before, (long)(SIZE * sizeof(int) / 2048));
    const int *got = kb_sim_bytes(out, 0, THREADS * sizeof(int));
    for (size_t i = 0; i < THREADS; i += 97) {
        int sum = 0;
        for (int k = 0; k < READS; k++)
            sum ^=
                (int)kb_fill_value(&numbers, i * steps[_i].by_thread + k * steps[_i].by_read) + k;
        ck_assert_int_eq(got[i], sum);
    }
}

START_TEST(a_loop_that_repeats_itself_ends_the_run_at_once)
{
    static const char *const bodies[] = {
        "for (unsigned short k = i; k < 70000; k += 256) out[k % 256] = 1;",
        "for (int stride = 128; stride >= 0; stride /= 2) __syncthreads();",
    };
    OPEN_SIMULATOR();
    kb_buffer *data = filled(GROUP);
    EXPECT_FAILURE(run(bodies[_i], 1, GROUP, data, data), KB_TIMEOUT, "k.cu:3: timeout");
    ck_assert_ptr_nonnull(strstr(kb_last_error(), "can never leave"));
    EXPECT_OK(run("int k[1] = {0}; while (++k[0] < 200000) {}", 1, 1, data, data));
}

START_TEST(the_limit_is_in_instructions)
{
    static const char body[] = "for (int k = 0; k < 100; k++) out[i] += k;";
    OPEN_SIMULATOR();
    kb_buffer *data = filled(GROUP);
    EXPECT_OK(run(body, 1, GROUP, data, data));
    uint64_t needed = kb_sim_last_report(dev)->instructions;

    kb_sim_reset(dev, &(kb_sim_options){.instruction_limit = needed});
    EXPECT_OK(run(body, 1, GROUP, data, data));
    kb_sim_reset(dev, &(kb_sim_options){.instruction_limit = needed - 1});
    EXPECT_FAILURE(run(body, 1, GROUP, data, data), KB_TIMEOUT, "timeout");
}

START_TEST(costing_leaves_no_trace)
{
    int value = 0;
    OPEN_SIMULATOR();
    kb_buffer *count = test_buffer(dev, &value, sizeof value);
    kb_sim_reset(dev, &(kb_sim_options){.costing = KB_SIM_COST_WHOLE});
    EXPECT_OK(run("atomicAdd(out, 1);", 5000, GROUP, count, count));
    EXPECT_OK(kb_buffer_read(count, &value, sizeof value));
    ck_assert_int_eq(value, 5000L * GROUP);
    ck_assert_uint_eq(kb_sim_last_report(dev)->cost_count, 1);
}

START_TEST(a_copy_carries_its_garbage)
{
    OPEN_SIMULATOR();
    kb_buffer *never = test_buffer(dev, NULL, 8), *copy = filled(2),
              *out = test_buffer(dev, NULL, 4);
    EXPECT_OK(kb_buffer_copy(copy, never, &(kb_copy_desc){.size = 4, .offset = 4}));
    EXPECT_OK(run("*out = in[0];", 1, 1, copy, out));
    EXPECT_FAILURE(run("*out = in[1];", 1, 1, copy, out), KB_KERNEL_FAULT, "reads in[1] before");
}

/* Random programs of a few accesses, in rounds that end in a barrier. */
enum { ROUNDS = 3, PLAYERS = 2 * 64, MOVES = 5, CELLS = 2, GAMES = 400 };
enum { READ = 1, WRITE, ATOMIC };

typedef struct {
    int round, thread, kind, cell;
} move;

static bool races_by_definition(const move *moves)
{
    for (int i = 0; i < MOVES; i++)
        for (int k = 0; k < i; k++) {
            move a = moves[i], b = moves[k];
            bool is_ordered =
                a.thread == b.thread || (a.thread / 64 == b.thread / 64 && a.round != b.round);
            if (a.cell == b.cell && !is_ordered && (a.kind != b.kind || a.kind == WRITE))
                return true;
        }
    return false;
}

START_TEST(races_are_exactly_the_unordered_conflicts)
{
    static const char player[] =
        "for (int round = 0; round < 3; round++) {\n"
        "    int move = in[round * 128 + i], *cell = out + move / 4, seen;\n"
        "    if (move % 4 == 1) seen = *cell;\n"
        "    if (move % 4 == 2) *cell = -1000 * (round * 128 + i + 1);\n"
        "    if (move % 4 == 3) atomicAdd(cell, 1);\n"
        "    __syncthreads();\n"
        "}";
    OPEN_SIMULATOR();
    int racy = 0;
    for (uint64_t game = 0; game < GAMES; game++) {
        int script[ROUNDS][PLAYERS] = {{0}};
        move moves[MOVES];
        for (int i = 0; i < MOVES; i++) {
            uint64_t dice = kb_mix(game, (uint64_t)i);
            int thread = (int)(dice >> 8 & (game % 2 ? 0x21 : 0x61)) + 2 * i;
            moves[i] = (move){(int)(dice % 251 % ROUNDS), thread, (int)((dice >> 16) % 3) + 1,
                              (int)(dice >> 32 & 1)};
            script[moves[i].round][thread] = 4 * moves[i].cell + moves[i].kind;
        }
        kb_sim_reset(dev, &(kb_sim_options){.order_seed = game});
        kb_status status =
            run(player, 2, 64, test_buffer(dev, script, sizeof script), filled(CELLS));
        ck_assert_msg((status != KB_OK) == races_by_definition(moves), "game %d", (int)game);
        racy += status != KB_OK;
    }
    ck_assert(racy > GAMES / 10 && racy < GAMES * 9 / 10);
}

START_TEST(a_source_that_explodes_is_refused)
{
    static const char *const steps[] = {"#define f%d(x) f%d(x) + f%d(x)\n",
                                        "int f%d(int x) { return f%d(f%d(x)); }\n"};
    kb_text source = {0};
    kb_program *program = NULL;
    OPEN_SIMULATOR();
    kb_text_printf(&source, "int f0(int x) { return x + 1; }\n");
    for (int i = 1; i <= 40; i++)
        kb_text_printf(&source, steps[_i], i, i - 1, i - 1);
    kb_text_printf(&source, "__kernel void k(__global int *p) { *p = f40(1); }");
    EXPECT_FAILURE(
        kb_program_build(dev, &(kb_program_desc){.path = "k.cl", .source = source.data}, &program),
        _i ? KB_UNSUPPORTED : KB_BUILD_FAILED, _i ? "this large" : "takes over");
    kb_text_free(&source);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("simulator");
    TCase *machinery = tcase_create("machinery");
    tcase_add_checked_fixture(machinery, NULL, close_simulator);
    tcase_add_test(machinery, a_sample_runs_on_generated_inputs_in_little_memory);
    tcase_add_test(machinery, a_sample_holds_the_last_group);
    tcase_add_loop_test(machinery, a_sample_that_needs_skipped_groups_says_so, 0, 3);
    tcase_add_loop_test(machinery, a_whole_unchecked_run_never_holds_a_seeded_input, 0, 3);
    tcase_add_test(machinery, the_limit_is_in_instructions);
    tcase_add_test(machinery, costing_leaves_no_trace);
    tcase_add_loop_test(machinery, a_source_that_explodes_is_refused, 0, 2);
    suite_add_tcase(suite, machinery);

    TCase *rules = tcase_create("rules");
    tcase_add_checked_fixture(rules, NULL, close_simulator);
    tcase_add_test(rules, a_copy_carries_its_garbage);
    tcase_add_test(rules, races_are_exactly_the_unordered_conflicts);
    tcase_add_loop_test(rules, a_loop_that_repeats_itself_ends_the_run_at_once, 0, 2);
    suite_add_tcase(suite, rules);
    return suite;
}
