/* The simulator's findings, on the kernels in faults/.
 *
 * Each runs as 2 groups of 64 threads, on x (100 floats, read-only), y (128 floats, never
 * written), zeros (8 ints) and n = 100. A comment "// KIND: words" marks the line of the first
 * finding; a kernel without one must be clean. "// warning: words" marks an update that is in
 * doubt. Words after a "!" must not be said. None may depend on the order of the groups. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "core/core.h"
#include "sim/sim.h"
#include "tests/targets.h"

enum { N = 100, THREADS = 64, GROUPS = 2, ORDERS = 4, LIMIT = 200000, OUTPUT_LIMIT = 100 };
enum { LONG_LIMIT = 8000000, MANY_GROUPS = 300 };

typedef struct {
    const char *path;
    char kernel[64], kind[32], words[160];
    unsigned line;
} example;

static example *examples;
static size_t example_count;

static void read_examples(const char *path)
{
    FILE *file = fopen(path, "r");
    char text[256], name[64];
    for (unsigned line = 1; file && fgets(text, sizeof text, file); line++) {
        const char *mark = strstr(text, "// ");
        if (sscanf(text, "KERNEL(%63[^)]", name) == 1) {
            example *next = KB_PUSH(examples, example_count);
            next->path = path;
            memcpy(next->kernel, name, sizeof name);
        }
        if (mark && example_count > 0) {
            example *last = &examples[example_count - 1];
            last->line =
                sscanf(mark, "// %31[^:]: %159[^\n]", last->kind, last->words) == 2 ? line : 0;
        }
    }
    if (!file || fclose(file) != 0)
        abort();
}

static kb_status run(kb_device *dev, const example *e, size_t groups)
{
    static const float ones[N] = {1};
    static const int zeros[8];
    kb_kernel *kernel = NULL;
    EXPECT_OK(kb_kernel_load(dev, e->path, e->kernel, &kernel));
    kb_buffer *x = NULL;
    kb_buffer_desc input = {
        .size = sizeof ones, .flags = KB_READ_ONLY | KB_COPY_HOST, .host = ones};
    EXPECT_OK(kb_buffer_create(dev, &input, &x));
    kb_buffer *y = test_buffer(dev, NULL, sizeof(float) * GROUPS * THREADS);
    kb_launch_desc launch = {
        .groups = {groups},
        .threads = {THREADS},
        .args = {kb_buf(x), kb_buf(y), kb_buf(test_buffer(dev, zeros, sizeof zeros)), kb_int(N)},
    };
    return kb_launch(kernel, &launch);
}

static kb_device *dev;

#define OPEN_SIMULATOR()                                                                           \
    SKIP_UNLESS(kb_sim_compiler(), "clang and LLVM are not installed");                            \
    EXPECT_OK(kb_device_open("sim", &dev))

static void close_simulator(void)
{
    kb_device_close(dev);
    dev = NULL;
}

static void expect_doubt(const example *e)
{
    kb_finding doubt = kb_sim_last_report(dev)->doubt;
    ck_assert_msg(doubt.places[0].line == e->line, "%s: a doubt on line %u", e->kernel,
                  doubt.places[0].line);
    if (!e->line)
        return;
    kb_finding_word(&doubt);
    ck_assert_msg(doubt.is_warning && strstr(doubt.message, e->words), "%s", doubt.message);
    kb_finding_free(&doubt);
}

static void expect_first_finding(const example *e, kb_status status)
{
    if (status == KB_OK && (!e->line || strcmp(e->kind, "warning") == 0)) {
        expect_doubt(e);
        return;
    }
    const char *said = status == KB_OK ? "nothing" : kb_last_error();
    char *start = kb_format("%s:%u: %s: ", e->path, e->line, e->kind);
    bool has_words = e->words[0] == '!' ? !strstr(said, e->words + 1) : !!strstr(said, e->words);
    bool is_expected = e->line ? strstr(said, start) == said && has_words : status == KB_OK;
    ck_assert_msg(is_expected, "%s: expected %s...%s, but got %s", e->kernel, start, e->words,
                  said);
    free(start);
}

START_TEST(first_finding_is_the_marked_one)
{
    const example *e = &examples[_i];
    OPEN_SIMULATOR();
    for (uint64_t order = 0; order < ORDERS; order++) {
        /* Costing comes first, and must neither hide a fault nor leave a trace. */
        kb_sim_reset(dev, &(kb_sim_options){.instruction_limit = LIMIT,
                                            .output_limit = OUTPUT_LIMIT,
                                            .order_seed = order,
                                            .costing = KB_SIM_COST_SAMPLE});
        expect_first_finding(e, run(dev, e, GROUPS));
        ck_assert_msg(e->line || kb_sim_last_report(dev)->cost_count == 1, "%s has no cost",
                      e->kernel);
    }
}

START_TEST(a_long_run_finds_what_is_marked)
{
    OPEN_SIMULATOR();
    kb_sim_reset(dev, &(kb_sim_options){.instruction_limit = LONG_LIMIT});
    expect_first_finding(&examples[_i], run(dev, &examples[_i], 1));
}

/* The rules that depend on the launch, and not on the kernel alone. */
static kb_status launch(const char *name, size_t groups, kb_buffer *in, kb_buffer *out)
{
    kb_kernel *kernel = NULL;
    EXPECT_OK(kb_kernel_load(dev, "runtime/tests/faults/launches.cl", name, &kernel));
    return kb_launch(kernel, &(kb_launch_desc){{groups}, {THREADS}, {kb_buf(in), kb_buf(out)}});
}

static kb_buffer *sevens(size_t groups, unsigned flags)
{
    kb_buffer *buffer = NULL;
    kb_buffer_desc desc = {.size = groups * THREADS * sizeof(int), .flags = flags};
    EXPECT_OK(kb_buffer_create(dev, &desc, &buffer));
    kb_sim_fill(buffer, &(kb_fill){KB_FILL_INTEGERS, KB_I32, 7, 7});
    return buffer;
}

START_TEST(a_write_only_buffer_may_only_be_written)
{
    OPEN_SIMULATOR();
    EXPECT_OK(launch("copy", 1, sevens(1, 0), sevens(1, KB_WRITE_ONLY)));
    EXPECT_FAILURE(launch("copy", 1, sevens(1, KB_WRITE_ONLY), sevens(1, 0)), KB_KERNEL_FAULT,
                   "write-only-read");
}

START_TEST(a_buffer_remembers_that_atomics_built_it)
{
    int first = 0;
    OPEN_SIMULATOR();
    kb_buffer *in = sevens(1, 0), *out = sevens(1, 0);
    EXPECT_OK(launch("add_up", 1, in, out));
    ck_assert(kb_sim_saw_atomics(out) && !kb_sim_saw_atomics(in));
    EXPECT_OK(kb_buffer_read(out, &first, sizeof first));
    ck_assert_int_eq(first, 7 + 7 * THREADS);
}

START_TEST(an_unchecked_run_stops_only_at_a_stray_access)
{
    static const char *const names[] = {"leave_early", "straddle"};
    OPEN_SIMULATOR();
    ck_assert_int_eq(launch(names[_i], 1, sevens(1, 0), sevens(1, 0)), KB_KERNEL_FAULT);
    kb_sim_reset(dev, &(kb_sim_options){.unchecked = true});
    EXPECT_OK(launch(names[_i], 1, sevens(1, 0), sevens(1, 0)));
    EXPECT_FAILURE(launch("copy", 2, sevens(1, 0), sevens(2, 0)), KB_KERNEL_FAULT, "out-of-bounds");
}

START_TEST(a_sample_blames_no_kernel_for_what_skipped_groups_write)
{
    OPEN_SIMULATOR();
    kb_buffer *in = sevens(MANY_GROUPS, 0), *out = sevens(MANY_GROUPS, 0);
    kb_buffer *unwritten = test_buffer(dev, NULL, kb_buffer_size(in));
    kb_sim_reset(dev, &(kb_sim_options){.sample = true});
    EXPECT_OK(launch("copy", MANY_GROUPS, unwritten, sevens(MANY_GROUPS, 0)));
    ck_assert(kb_sim_last_report(dev)->sample_failed);

    kb_sim_reset(dev, &(kb_sim_options){.sample = true});
    EXPECT_FAILURE(launch("unset_tile", MANY_GROUPS, in, sevens(MANY_GROUPS, 0)), KB_KERNEL_FAULT,
                   "uninitialized");
    EXPECT_FAILURE(launch("divide_then_copy", MANY_GROUPS, unwritten, sevens(MANY_GROUPS, 0)),
                   KB_KERNEL_FAULT, "division-by-zero");

    /* Only what a sample has written is partial afterwards. */
    kb_sim_reset(dev, &(kb_sim_options){.sample = true});
    EXPECT_OK(launch("copy", MANY_GROUPS, in, out));
    EXPECT_OK(launch("copy", 1, in, sevens(1, 0)));
    ck_assert(!kb_sim_last_report(dev)->sample_failed);
    EXPECT_OK(launch("copy", 1, out, sevens(1, 0)));
    ck_assert(kb_sim_last_report(dev)->sample_failed);
}

START_TEST(a_placed_buffer_is_reached_by_its_address)
{
    const uint64_t address = 1 << 20;
    int first = 0;
    OPEN_SIMULATOR();
    kb_buffer *placed = sevens(1, 0), *out = test_buffer(dev, NULL, THREADS * sizeof(int));
    EXPECT_OK(kb_buffer_place(placed, address, 1024));
    kb_buffer *pointer = test_buffer(dev, &address, sizeof address);
    EXPECT_OK(launch("follow_pointer", 1, pointer, out));
    EXPECT_OK(kb_buffer_read(out, &first, sizeof first));
    ck_assert_int_eq(first, 7);
    EXPECT_FAILURE(launch("follow_pointer", 2, pointer, sevens(2, 0)), KB_KERNEL_FAULT, "[64]");
}

START_TEST(an_overflow_and_an_unset_value_are_two_findings)
{
    OPEN_SIMULATOR();
    EXPECT_FAILURE(launch("two_bad_values", 1, sevens(1, 0), sevens(1, 0)), KB_KERNEL_FAULT,
                   "signed-overflow");
    ck_assert_int_eq(kb_sim_last_report(dev)->findings[1].kind, KB_FINDING_UNINITIALIZED);
}

START_TEST(only_the_groups_that_fit_can_wait_for_one_another)
{
    OPEN_SIMULATOR();
    size_t fitting = 4 * (size_t)kb_sim_gpu()->units;
    kb_sim_reset(dev, &(kb_sim_options){.unchecked = _i});
    EXPECT_OK(launch("meet_in_the_grid", fitting, sevens(1, 0), sevens(fitting, 0)));
    EXPECT_FAILURE(launch("meet_in_the_grid", fitting + 1, sevens(1, 0), sevens(fitting, 0)),
                   KB_TIMEOUT, "deadlock: the GPU holds 528 groups");
}

START_TEST(either_warp_may_draw_the_first_ticket)
{
    int tickets[GROUPS][THREADS];
    OPEN_SIMULATOR();
    kb_buffer *out = sevens(GROUPS, 0);
    kb_sim_reset(dev, &(kb_sim_options){.any_start_order = true});
    EXPECT_OK(launch("draw_tickets", GROUPS, sevens(1, 0), out));
    EXPECT_OK(kb_buffer_read(out, tickets, sizeof tickets));
    ck_assert_int_eq(tickets[0][0] + tickets[1][0], 7 + 8);
}

START_TEST(a_wait_by_number_needs_the_groups_to_start_in_order)
{
    OPEN_SIMULATOR();
    size_t fitting = (size_t)(kb_sim_gpu()->groups_per_unit * kb_sim_gpu()->units);
    kb_buffer *in = sevens(1, 0);
    EXPECT_OK(launch("wait_for_the_group_before", fitting + 64, in, sevens(MANY_GROUPS, 0)));
    kb_sim_reset(dev, &(kb_sim_options){.any_start_order = true});
    EXPECT_OK(launch("wait_for_the_group_before", MANY_GROUPS, in, sevens(MANY_GROUPS, 0)));
    EXPECT_FAILURE(launch("wait_for_the_group_before", fitting + 64, in, sevens(MANY_GROUPS, 0)),
                   KB_TIMEOUT, "deadlock");
}

static TCase *add_case(Suite *suite, const char *name)
{
    TCase *made = tcase_create(name);
    tcase_add_checked_fixture(made, NULL, close_simulator);
    suite_add_tcase(suite, made);
    return made;
}

Suite *test_suite(void)
{
    read_examples("runtime/tests/faults/order.cu");
    read_examples("runtime/tests/faults/values.cu");
    read_examples("runtime/tests/faults/spaces.cl");
    read_examples("runtime/tests/faults/history.cu");
    read_examples("runtime/tests/faults/atomics.cu");
    read_examples("runtime/tests/faults/interleavings.cu");
    read_examples("runtime/tests/faults/locks.cu");
    read_examples("runtime/tests/faults/garbage.cu");
    read_examples("runtime/tests/faults/alignment.cu");
    read_examples("runtime/tests/faults/rules.cu");
    read_examples("runtime/tests/faults/rules.cl");
    read_examples("runtime/tests/faults/calls.cu");
    int short_count = (int)example_count;
    read_examples("runtime/tests/faults/long.cu");

    Suite *suite = suite_create("findings");
    TCase *kernels = add_case(suite, "kernels");
    tcase_add_loop_test(kernels, first_finding_is_the_marked_one, 0, short_count);
    TCase *launches = add_case(suite, "launches");
    tcase_add_test(launches, a_write_only_buffer_may_only_be_written);
    tcase_add_test(launches, a_buffer_remembers_that_atomics_built_it);
    tcase_add_loop_test(launches, an_unchecked_run_stops_only_at_a_stray_access, 0, 2);
    tcase_add_test(launches, an_overflow_and_an_unset_value_are_two_findings);
    tcase_add_test(launches, a_placed_buffer_is_reached_by_its_address);
    tcase_add_test(launches, a_sample_blames_no_kernel_for_what_skipped_groups_write);
    tcase_add_loop_test(launches, only_the_groups_that_fit_can_wait_for_one_another, 0, 2);
    tcase_add_test(launches, either_warp_may_draw_the_first_ticket);
    tcase_add_test(launches, a_wait_by_number_needs_the_groups_to_start_in_order);
    TCase *long_runs = add_case(suite, "long");
    tcase_add_loop_test(long_runs, a_long_run_finds_what_is_marked, short_count,
                        (int)example_count);
    return suite;
}
