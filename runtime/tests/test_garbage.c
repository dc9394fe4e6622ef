/* Garbage that outlives a group or a launch, and the options `goes_on` and `defers_garbage`.
 * The kernels are in faults/leftovers.cu. Each gets y (never written), z (zeros) and a number. */
#include <stdlib.h>
#include <string.h>

#include "sim/sim.h"
#include "tests/targets.h"

enum { WORDS = 5000, THREADS = 64, FLOOD_ROUNDS = 200, MOST_GUESSES = 1 << 20 };

static const kb_sim_options strict, deferring = {.defers_garbage = true},
                                    going_on = {.defers_garbage = true, .goes_on = true};
static kb_device *dev;
static kb_buffer *y, *z;

static kb_buffer *unnamed_buffer(unsigned flags, const void *host)
{
    kb_buffer *buffer = NULL;
    kb_buffer_desc desc = {.size = WORDS * sizeof(int), .flags = flags, .host = host};
    EXPECT_OK(kb_buffer_create(dev, &desc, &buffer));
    return buffer;
}

static void start(const kb_sim_options *options)
{
    static const int zeros[WORDS];
    y = unnamed_buffer(0, NULL);
    z = unnamed_buffer(KB_COPY_HOST, zeros);
    kb_sim_reset(dev, options);
}

/* A test's first round takes the general code, and its second the quick paths. */
#define OPEN_SIMULATOR(options)                                                                    \
    SKIP_UNLESS(kb_sim_compiler(), "clang and LLVM are not installed");                            \
    setenv("KB_SIM_ENGINE", _i ? "" : "interpreter", 1);                                           \
    EXPECT_OK(kb_device_open("sim", &dev));                                                        \
    start(options)

static void close_simulator(void)
{
    kb_device_close(dev);
    dev = NULL;
}

static kb_status launch(const char *name, size_t groups, size_t threads, int n)
{
    static const char path[] = "runtime/tests/faults/leftovers.cu";
    kb_kernel *kernel = NULL;
    EXPECT_OK(kb_kernel_load(dev, path, name, &kernel));
    return kb_launch(kernel,
                     &(kb_launch_desc){{groups}, {threads}, {kb_buf(y), kb_buf(z), kb_int(n)}});
}

static kb_status run_alone(const char *name, int n)
{
    return launch(name, 1, 1, n);
}

static kb_status read_back(kb_buffer *buffer)
{
    static int host[WORDS];
    return kb_buffer_read(buffer, host, sizeof host);
}

#define EXPECT_FAULT(call, words) EXPECT_FAILURE(call, KB_KERNEL_FAULT, words)
#define EXPECT_FINDINGS(count) ck_assert_uint_eq(kb_sim_last_report(dev)->finding_count, count)

static const kb_finding *first_finding(void)
{
    return kb_sim_last_report(dev)->findings;
}

START_TEST(deferred_garbage_is_a_fault_once_it_is_read_back)
{
    OPEN_SIMULATOR(&deferring);
    EXPECT_OK(run_alone("spoil_three_and_mend_one", 0));
    EXPECT_FINDINGS(0);
    EXPECT_FAULT(read_back(y), "reads second");
    EXPECT_FAULT(read_back(z), "reads third");
}

START_TEST(a_later_launch_names_where_garbage_came_from)
{
    OPEN_SIMULATOR(&deferring);
    EXPECT_OK(run_alone("spoil", 0));
    EXPECT_OK(run_alone("spoil_and_mend", 1));
    EXPECT_FAULT(run_alone("branch", 0), "reads first");
    EXPECT_FAULT(run_alone("branch", 2), "reads y[2]");
}

START_TEST(untraced_garbage_is_not_blamed_on_an_earlier_launch)
{
    OPEN_SIMULATOR(&deferring);
    EXPECT_OK(run_alone("spoil", 0));
    EXPECT_FAULT(launch("branch_on_untraced_garbage", 1, THREADS, 0), "reads y[1]");
}

START_TEST(garbage_in_the_hosts_own_memory_cannot_be_deferred)
{
    static int host[WORDS];
    OPEN_SIMULATOR(&deferring);
    y = unnamed_buffer(KB_USE_HOST, host);
    EXPECT_FAULT(run_alone("spoil", 3), "ends up in y[3]");
}

START_TEST(garbage_that_is_not_deferred_fails_its_launch)
{
    OPEN_SIMULATOR(&strict);
    EXPECT_OK(run_alone("spoil_and_mend", 0));
    EXPECT_FAULT(run_alone("spoil", 1), "ends up in y[1]");
    EXPECT_FAULT(run_alone("branch", 1), "reads y[1]");

    start(&strict);
    EXPECT_FAULT(run_alone("spoil_downwards", 0), "ends up in y[5]");

    start(&strict);
    y = z; /* all set, so it has no marks in which garbage could wait */
    EXPECT_FAULT(run_alone("spoil_and_mend", 0), "reads second");
}

START_TEST(garbage_is_found_behind_thousands_of_mended_stores)
{
    static const char name[] = "spoil_thousands_and_mend_them";
    OPEN_SIMULATOR(&strict);
    EXPECT_OK(run_alone(name, -2));
    EXPECT_FAULT(run_alone(name, WORDS - 1), "ends up in y[4999]");
    ck_assert_str_eq(first_finding()->facts.object.name, "second");
    start(&strict);
    z = unnamed_buffer(0, NULL);
    EXPECT_FAULT(run_alone(name, -1), "ends up in z[0]");
}

START_TEST(deferred_garbage_is_found_behind_thousands_of_mended_stores)
{
    static const char name[] = "spoil_thousands_and_mend_them";
    OPEN_SIMULATOR(&going_on);
    EXPECT_OK(run_alone(name, -2));
    EXPECT_FINDINGS(0);
    start(&deferring);
    EXPECT_OK(run_alone(name, WORDS - 1));
    EXPECT_FAULT(read_back(y), "uninitialized");
}

START_TEST(a_launch_that_goes_on_warns_of_the_first_garbage_it_leaves)
{
    OPEN_SIMULATOR(&going_on);
    EXPECT_OK(run_alone("spoil_three_and_mend_one", 0));
    EXPECT_FINDINGS(1);
    ck_assert(first_finding()->is_warning);
    ck_assert_str_eq(first_finding()->facts.object.name, "second");
}

START_TEST(garbage_is_told_of_once)
{
    OPEN_SIMULATOR(&going_on);
    EXPECT_OK(run_alone("spoil_and_branch", 0));
    EXPECT_OK(run_alone("branch", 0));
    EXPECT_FINDINGS(1);
    ck_assert_int_eq(first_finding()->facts.use, KB_AS_BRANCH);
}

START_TEST(a_garbage_address_stops_only_a_launch_that_would_go_on)
{
    OPEN_SIMULATOR(&going_on);
    EXPECT_FAULT(launch("index_by_garbage", 2, 1, 0), "reads first");
    EXPECT_FINDINGS(1);
    start(&strict);
    EXPECT_FAULT(launch("index_by_garbage", 2, 1, 0), "reads first");
    EXPECT_FINDINGS(2); /* with the race between the groups */
}

START_TEST(a_million_guesses_in_one_group_stop_a_launch)
{
    OPEN_SIMULATOR(&going_on);
    EXPECT_FAULT(launch("guess", 1, 1, MOST_GUESSES + 1), "reads first");
}

START_TEST(each_group_has_its_own_guesses)
{
    OPEN_SIMULATOR(&going_on);
    EXPECT_OK(launch("guess", 2, 1, MOST_GUESSES));
}

START_TEST(a_bad_shift_and_an_unset_value_are_two_findings)
{
    OPEN_SIMULATOR(&strict);
    EXPECT_FAULT(run_alone("shift_too_far_then_branch", 40), "undefined-behavior");
    EXPECT_FINDINGS(2);
}

START_TEST(arithmetic_passes_on_only_garbage_that_matters)
{
    OPEN_SIMULATOR(&strict);
    EXPECT_OK(run_alone("shift_the_garbage_out", 100));
    EXPECT_FAULT(run_alone("add_to_garbage", 100), "reads first");
    EXPECT_FAULT(run_alone("add_garbage_to_an_overflow", 100), "reads first");
}

static void expect_each_group_to_name_its_element(const char *name, int groups)
{
    for (int group = 0; group < groups; group++) {
        start(&(kb_sim_options){.goes_on = true}); /* past the race on a volatile flag */
        EXPECT_OK(launch(name, (size_t)groups, THREADS, group));
        const kb_sim_report *report = kb_sim_last_report(dev);
        ck_assert_uint_gt(report->finding_count, 0);
        const kb_finding *last = &report->findings[report->finding_count - 1];
        ck_assert_int_eq(last->kind, KB_FINDING_UNINITIALIZED);
        ck_assert_int_eq(last->facts.offset, (group * THREADS + 9) * sizeof(int));
    }
}

START_TEST(other_groups_do_not_change_which_element_is_named)
{
    OPEN_SIMULATOR(&strict);
    expect_each_group_to_name_its_element("hold", 2);
    expect_each_group_to_name_its_element("hold_across_a_wait", 2);
    expect_each_group_to_name_its_element("hold_across_a_swap", 4);
}

START_TEST(each_group_has_room_for_its_own_unset_reads)
{
    OPEN_SIMULATOR(&strict);
    expect_each_group_to_name_its_element("hold_much", 2);
}

START_TEST(only_many_deferred_reads_of_a_buffer_blur_the_element)
{
    OPEN_SIMULATOR(&deferring);
    EXPECT_FAULT(launch("read_a_buffer_often", 1, THREADS, 1), "reads y[9]");
    EXPECT_FAULT(launch("read_shared_memory_often", 1, THREADS, FLOOD_ROUNDS), "reads s[9]");
    EXPECT_FAULT(launch("overflow_before_a_flood", 1, THREADS, FLOOD_ROUNDS), "reads first");
    start(&strict);
    EXPECT_FAULT(launch("read_a_buffer_often", 1, THREADS, FLOOD_ROUNDS), "reads y[9]");
}

START_TEST(a_flood_keeps_its_source)
{
    OPEN_SIMULATOR(&deferring);
    z = unnamed_buffer(0, NULL);
    EXPECT_OK(launch("pass_a_flood_through_shared_memory", 1, THREADS, FLOOD_ROUNDS));
    EXPECT_FAULT(read_back(z), "reads y[");
}

START_TEST(an_unwritten_output_is_told_in_the_terms_of_its_last_writer)
{
    OPEN_SIMULATOR(&going_on);
    EXPECT_OK(launch("write_one_each", 2, THREADS, 0));
    EXPECT_OK(run_alone("touch_nothing", 0));
    EXPECT_OK(read_back(y));
    EXPECT_FINDINGS(1);
    const kb_facts *facts = &first_finding()->facts;
    ck_assert_str_eq(facts->object.name, "y");
    ck_assert_uint_eq(facts->count, WORDS - 2 * THREADS);
    ck_assert_uint_eq(facts->limit, (size_t)2 * THREADS);
}

Suite *test_suite(void)
{
    const TTest *const on_both_paths[] = {
        deferred_garbage_is_a_fault_once_it_is_read_back,
        a_later_launch_names_where_garbage_came_from,
        garbage_in_the_hosts_own_memory_cannot_be_deferred,
        garbage_that_is_not_deferred_fails_its_launch,
        a_launch_that_goes_on_warns_of_the_first_garbage_it_leaves,
        garbage_is_told_of_once,
        a_garbage_address_stops_only_a_launch_that_would_go_on,
        a_bad_shift_and_an_unset_value_are_two_findings,
        arithmetic_passes_on_only_garbage_that_matters,
        an_unwritten_output_is_told_in_the_terms_of_its_last_writer,
        other_groups_do_not_change_which_element_is_named,
        only_many_deferred_reads_of_a_buffer_blur_the_element,
        a_flood_keeps_its_source,
        garbage_is_found_behind_thousands_of_mended_stores,
        deferred_garbage_is_found_behind_thousands_of_mended_stores,
    };
    Suite *suite = suite_create("garbage");
    TCase *launches = tcase_create("launches");
    tcase_add_checked_fixture(launches, NULL, close_simulator);
    for (size_t i = 0; i < KB_COUNT(on_both_paths); i++)
        tcase_add_loop_test(launches, on_both_paths[i], 0, 2);
    tcase_add_test(launches, untraced_garbage_is_not_blamed_on_an_earlier_launch);
    tcase_add_test(launches, each_group_has_room_for_its_own_unset_reads);
    tcase_add_test(launches, a_million_guesses_in_one_group_stop_a_launch);
    tcase_add_test(launches, each_group_has_its_own_guesses);
    suite_add_tcase(suite, launches);
    return suite;
}
