/* The simulator's hazards, directly and through `remote`, and its timeline. */
#undef KB_NO_CALL_SITES

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "core/core.h"
#include "sim/ranges.h"
#include "sim/sim.h"
#include "tests/staging.h"

/* Each fits on one line, since compilers differ on the line of a call that takes several. */
#define EXPECT_HAZARD(call, kind) expect_hazard(call, kind, __LINE__)

static void expect_hazard(kb_status status, const char *kind, int line)
{
    char start[80];
    snprintf(start, sizeof start, "test_hazards.c:%d: %s: ", line, kind);
    expect_status(status, KB_HAZARD, start, __FILE__, line);
}

static kb_buffer *staging, *x, *y;
static uint32_t *mapped;
static kb_queue *other;
static kb_kernel *increment;

static bool set_up(kb_device *dev)
{
    if (!dev)
        return false;
    staging = staging_buffer(dev, KB_MEMORY_HOST, 0, &mapped);
    x = test_buffer(dev, NULL, BYTES);
    y = test_buffer(dev, NULL, BYTES);
    other = staging_queue(dev);
    increment = staging_kernel(dev, "increment");
    staging_fill(mapped, 1);
    EXPECT_OK(kb_buffer_flush(staging, 0, BYTES));
    return true;
}

#define OPEN_SIMULATOR(dev)                                                                        \
    kb_device *dev = target_open(_i); /* NOLINT(bugprone-macro-parentheses) */                     \
    if (!set_up(dev))                                                                              \
    return

START_TEST(a_missing_flush_fails_where_the_bytes_are_read)
{
    OPEN_SIMULATOR(dev);
    mapped[WORDS - 1] = 0;
    kb_copy_desc copy = {.size = BYTES - 4};
    kb_launch_desc launch = staging_increment(staging, y, NULL);
    EXPECT_OK(kb_buffer_copy(x, staging, &copy));
    copy.size = BYTES;
    EXPECT_HAZARD(kb_buffer_copy(x, staging, &copy), "missing-flush");
    EXPECT_HAZARD(kb_launch(increment, &launch), "missing-flush");
    launch.args[4] = kb_int(WORDS - 1);
    EXPECT_OK(kb_launch(increment, &launch));
    EXPECT_OK(kb_buffer_flush(staging, BYTES - 4, 4));
    EXPECT_OK(kb_buffer_copy(x, staging, &copy));
}
END_TEST

START_TEST(an_early_refill_fails_at_the_flush_or_the_wait)
{
    OPEN_SIMULATOR(dev);
    EXPECT_OK(kb_buffer_copy(x, staging, &(kb_copy_desc){.size = BYTES / 2}));
    mapped[WORDS / 2] = 0;
    EXPECT_OK(kb_buffer_flush(staging, 0, BYTES));
    mapped[WORDS / 2 - 1] = 0;
    EXPECT_HAZARD(kb_buffer_flush(staging, 0, BYTES), "staging-reuse");
    EXPECT_HAZARD(kb_device_finish(dev), "staging-reuse");
    EXPECT_OK(kb_buffer_flush(staging, 0, BYTES));
}
END_TEST

START_TEST(a_changed_source_fails_at_the_wait)
{
    OPEN_SIMULATOR(dev);
    uint32_t word = 1;
    EXPECT_OK(kb_buffer_write_async(x, &word, &(kb_copy_desc){.size = sizeof word}));
    word++;
    ck_assert_int_ne(kb_device_finish(dev), KB_OK);
}
END_TEST

START_TEST(the_host_cannot_read_before_the_copy_has_ended)
{
    OPEN_SIMULATOR(dev);
    uint32_t words[WORDS] = {0};
    kb_copy_desc copy = {.size = BYTES, .queue = other};
    EXPECT_OK(kb_buffer_copy(x, staging, &copy));
    EXPECT_HAZARD(kb_buffer_read(x, words, BYTES), "early-read");
    EXPECT_OK(kb_buffer_read_async(x, words, &copy));
    EXPECT_OK(kb_buffer_copy(staging, x, &copy));
    EXPECT_HAZARD(kb_buffer_invalidate(staging, 0, 4), "early-read");
    EXPECT_HAZARD(kb_buffer_flush(staging, 0, 4), "missing-wait");
    EXPECT_OK(kb_queue_finish(other));
    EXPECT_OK(kb_buffer_invalidate(staging, 0, 4));
    staging_expect_words(words, 1);
}
END_TEST

START_TEST(a_wait_covers_its_command_and_no_later_one)
{
    OPEN_SIMULATOR(dev);
    kb_event *event = NULL;
    kb_copy_desc copy = {.size = BYTES, .queue = other, .event = &event};
    kb_launch_desc launch = staging_increment(x, y, NULL);
    EXPECT_OK(kb_buffer_copy(x, staging, &copy));
    kb_event *first = event;
    EXPECT_HAZARD(kb_launch(increment, &launch), "missing-wait");
    EXPECT_OK(kb_buffer_copy(x, staging, &copy));
    EXPECT_OK(kb_queue_wait(NULL, first));
    EXPECT_HAZARD(kb_launch(increment, &launch), "missing-wait");
    EXPECT_OK(kb_queue_wait(NULL, event));
    EXPECT_OK(kb_launch(increment, &launch));
    EXPECT_HAZARD(kb_buffer_copy(x, staging, &copy), "missing-wait"); /* the kernel reads x */
    staging_expect(y, 2);
    EXPECT_OK(kb_buffer_copy(x, staging, &copy));
}
END_TEST

START_TEST(queues_may_share_reads_atomics_and_interleaved_words)
{
    OPEN_SIMULATOR(dev);
    EXPECT_OK(kb_buffer_zero(x));
    EXPECT_OK(kb_device_finish(dev));
    for (int i = 0; i < 2; i++) {
        kb_launch_desc launch = staging_increment(staging, y, i ? other : NULL);
        launch.args[2] = kb_int(i);
        launch.args[3] = kb_int(2);
        EXPECT_OK(kb_launch(increment, &launch));
        kb_launch_desc count = {{1}, {32}, {kb_buf(x)}, .queue = launch.queue};
        EXPECT_OK(kb_launch(staging_kernel(dev, "count"), &count));
    }
    EXPECT_OK(kb_device_finish(dev));
    staging_expect(y, 2);
}
END_TEST

START_TEST(two_queues_may_not_write_the_same_bytes)
{
    OPEN_SIMULATOR(dev);
    kb_copy_desc first_half = {.size = BYTES / 2}, whole = {.size = BYTES, .queue = other};
    EXPECT_OK(kb_buffer_copy(x, staging, &first_half));
    EXPECT_HAZARD(kb_buffer_copy(x, staging, &whole), "missing-wait");
}
END_TEST

START_TEST(a_flush_beside_the_bytes_being_read_is_harmless)
{
    OPEN_SIMULATOR(dev);
    EXPECT_OK(kb_buffer_copy(x, staging, &(kb_copy_desc){.size = BYTES / 4}));
    mapped[WORDS - 1] = 0;
    EXPECT_OK(kb_buffer_flush(staging, BYTES / 2, BYTES / 2));
}
END_TEST

START_TEST(waiting_for_one_queue_leaves_the_other_pending)
{
    OPEN_SIMULATOR(dev);
    uint32_t words[WORDS];
    kb_copy_desc copy = {.size = BYTES, .queue = staging_queue(dev)};
    EXPECT_OK(kb_buffer_copy(x, staging, &copy));
    EXPECT_OK(kb_buffer_copy(y, staging, &(kb_copy_desc){.size = BYTES, .queue = other}));
    EXPECT_OK(kb_queue_finish(other));
    staging_expect(y, 1);
    EXPECT_HAZARD(kb_buffer_read(x, words, BYTES), "early-read");
}
END_TEST

START_TEST(waiting_for_an_event_leaves_later_commands_pending)
{
    OPEN_SIMULATOR(dev);
    uint32_t words[WORDS];
    kb_event *event = NULL;
    kb_copy_desc copy = {.size = BYTES, .queue = other};
    EXPECT_OK(kb_buffer_copy(x, staging, &copy));
    EXPECT_OK(kb_queue_mark(other, &event));
    EXPECT_OK(kb_buffer_copy(y, staging, &copy));
    EXPECT_OK(kb_event_wait(event));
    staging_expect(x, 1);
    EXPECT_HAZARD(kb_buffer_read(y, words, BYTES), "early-read");
}
END_TEST

START_TEST(a_later_sound_command_does_not_hide_a_hazard)
{
    OPEN_SIMULATOR(dev);
    EXPECT_OK(kb_buffer_copy(x, staging, &(kb_copy_desc){.size = BYTES}));
    EXPECT_OK(kb_buffer_copy(y, x, &(kb_copy_desc){.size = BYTES}));
    mapped[0] = 0;
    EXPECT_HAZARD(kb_device_finish(dev), "staging-reuse");
}
END_TEST

static kb_device *open_simulator(const char *id)
{
    kb_device *dev = NULL;
    EXPECT_OK(kb_device_open(id, &dev));
    return dev;
}

START_TEST(the_report_keeps_the_first_hazard_and_both_of_its_lines)
{
    uint32_t words[WORDS];
    SKIP_UNLESS(kb_sim_compiler(), "clang and LLVM are not installed");
    kb_device *dev = open_simulator("sim");
    set_up(dev);
    kb_copy_desc copy = {.size = BYTES, .queue = other};
    const unsigned copy_line = __LINE__ + 1;
    EXPECT_OK(kb_buffer_copy(x, staging, &copy));
    EXPECT_HAZARD(kb_buffer_read(x, words, BYTES), "early-read");
    EXPECT_HAZARD(kb_buffer_zero(x), "missing-wait");

    const kb_sim_report *report = kb_sim_last_report(dev);
    ck_assert_uint_eq(report->finding_count, 1);
    ck_assert_uint_eq(report->findings[0].places[0].line, copy_line + 1);
    ck_assert_uint_eq(report->findings[0].places[1].line, copy_line);
    ck_assert_str_eq(report->findings[0].facts.subject.text, "the copy");
    kb_device_close(dev);
}
END_TEST

/* A call in parentheses escapes the macro that notes its line. */
START_TEST(a_hazard_has_only_the_lines_that_are_known)
{
    static const size_t place_counts[] = {0, 1, 2};
    kb_device *dev = open_simulator("sim");
    kb_buffer *buffer = staging_buffer(dev, KB_MEMORY_DEVICE, 0, NULL);
    kb_buffer *source = test_buffer(dev, NULL, BYTES);
    kb_copy_desc copy = {.size = BYTES, .queue = staging_queue(dev)}, second = {.size = BYTES};
    EXPECT_OK(_i == 2 ? kb_buffer_copy(buffer, source, &copy)
                      : (kb_buffer_copy)(buffer, source, &copy));
    kb_status status = _i == 1 ? kb_buffer_copy(buffer, source, &second)
                               : (kb_buffer_copy)(buffer, source, &second);
    ck_assert_int_eq(status, KB_HAZARD);

    const kb_finding *found = kb_sim_last_report(dev)->findings;
    ck_assert_uint_eq(found->place_count, place_counts[_i]);
    ck_assert_str_eq(found->facts.call.text, "the copy");
    ck_assert_str_eq(found->facts.object.name, "b");
    kb_device_close(dev);
}
END_TEST

START_TEST(pending_commands_tell_what_they_touch)
{
    kb_device *dev = open_simulator("sim");
    kb_buffer *buffer = test_buffer(dev, NULL, BYTES), *second = test_buffer(dev, NULL, BYTES);
    kb_event *before = NULL, *after = NULL;
    kb_queue *queue = staging_queue(dev);
    kb_copy_desc first_in = {.size = 8, .offset = 16, .queue = queue};
    kb_copy_desc second_in = {.size = 8, .offset = 40, .queue = queue};
    kb_copy_desc out = {.size = 4, .source_offset = 100, .queue = queue};
    EXPECT_OK(kb_queue_mark(queue, &before));
    EXPECT_OK(kb_buffer_copy(buffer, second, &first_in));
    EXPECT_OK(kb_buffer_copy(buffer, second, &second_in));
    const unsigned out_line = __LINE__ + 1;
    EXPECT_OK(kb_buffer_copy(second, buffer, &out));
    EXPECT_OK(kb_buffer_zero(test_buffer(dev, NULL, BYTES)));
    EXPECT_OK(kb_queue_mark(queue, &after));
    ck_assert(!kb_sim_is_pending(before) && kb_sim_is_pending(after));

    kb_sim_range read, written;
    kb_sim_pending_spans(buffer, &read, &written);
    ck_assert(read.start == 100 && read.end == 104 && written.start == 16 && written.end == 48);
    kb_sim_user user;
    ck_assert(kb_sim_find_user(buffer, 16, false, &user) && user.writes);
    ck_assert(!kb_sim_find_user(buffer, 100, false, &user));
    ck_assert(kb_sim_find_user(buffer, 100, true, &user) && !user.writes && user.line == out_line);
    ck_assert_str_eq(user.name, "the copy");
    ck_assert_ptr_nonnull(strstr(user.file, "test_hazards.c"));

    EXPECT_OK(kb_device_finish(dev));
    ck_assert(!kb_sim_is_pending(after) && !kb_sim_find_user(buffer, 16, true, &user));
    kb_device_close(dev);
}
END_TEST

static void leave_pending(kb_device *dev, const char *name, kb_buffer *words)
{
    kb_kernel *kernel = NULL;
    EXPECT_OK(kb_kernel_load(dev, "runtime/tests/faults/pending.cu", name, &kernel));
    EXPECT_OK(kb_launch(kernel, &(kb_launch_desc){{1}, {1}, {kb_buf(words)}}));
}

START_TEST(the_host_may_share_only_the_words_of_system_atomics)
{
    static const int zeros[2];
    SKIP_UNLESS(kb_sim_compiler(), "clang and LLVM are not installed");
    kb_device *dev = open_simulator("sim");
    kb_buffer *shared = test_buffer(dev, zeros, sizeof zeros);
    kb_buffer *own = test_buffer(dev, zeros, sizeof zeros);
    leave_pending(dev, "update_with_the_host", shared);
    leave_pending(dev, "update_on_the_device", own);
    kb_sim_user user;
    ck_assert(!kb_sim_find_user(shared, 0, true, &user));
    ck_assert(kb_sim_find_user(shared, sizeof(int), true, &user));
    ck_assert(kb_sim_find_user(own, 0, true, &user));
    kb_device_close(dev);
}
END_TEST

START_TEST(the_newest_pending_launch_is_found)
{
    static const int zeros[2];
    SKIP_UNLESS(kb_sim_compiler(), "clang and LLVM are not installed");
    kb_device *dev = open_simulator("sim");
    kb_buffer *words = test_buffer(dev, zeros, sizeof zeros);
    kb_sim_user user;
    ck_assert(!kb_sim_find_launch(dev, false, &user));
    leave_pending(dev, "update_with_the_host", words);
    ck_assert(!kb_sim_find_launch(dev, true, &user));
    leave_pending(dev, "print", words);
    leave_pending(dev, "update_on_the_device", words);
    EXPECT_OK(kb_buffer_zero(words));
    ck_assert(kb_sim_find_launch(dev, false, &user) && strstr(user.name, "update_on_the_device"));
    ck_assert(kb_sim_find_launch(dev, true, &user) && strstr(user.name, "print"));
    kb_device_close(dev);
}
END_TEST

/* While there is one queue, a launch's footprint is kept only roughly. */
START_TEST(a_launch_is_pending_for_a_queue_that_is_made_later)
{
    SKIP_UNLESS(kb_sim_compiler(), "clang and LLVM are not installed");
    kb_device *dev = open_simulator("sim");
    uint32_t words[WORDS] = {0};
    kb_buffer *out = test_buffer(dev, NULL, BYTES);
    kb_launch_desc launch = staging_increment(test_buffer(dev, words, BYTES), out, NULL);
    EXPECT_OK(kb_launch(staging_kernel(dev, "increment"), &launch));
    kb_copy_desc copy = {.size = 4, .offset = BYTES - 4, .queue = staging_queue(dev)};
    EXPECT_HAZARD(kb_buffer_read_async(out, words, &copy), "early-read");
    kb_device_close(dev);
}
END_TEST

START_TEST(only_the_integrated_device_maps_its_own_memory)
{
    kb_device *dev = open_simulator(_i ? "sim:integrated" : "sim:discrete");
    ck_assert_uint_eq(kb_buffer_properties(staging_buffer(dev, KB_MEMORY_AUTO, 0, NULL)),
                      KB_DEVICE_LOCAL | (_i ? KB_HOST_VISIBLE : 0));
    kb_device_close(dev);
}
END_TEST

START_TEST(host_memory_passes_between_ordered_copies)
{
    kb_device *dev = open_simulator("sim");
    uint32_t words[WORDS];
    kb_copy_desc copy = {.size = BYTES};
    staging_fill(words, 7);
    kb_buffer *first = test_buffer(dev, words, BYTES), *second = test_buffer(dev, NULL, BYTES);
    staging_fill(words, 0);
    EXPECT_OK(kb_buffer_write_async(second, words, &copy));
    EXPECT_OK(kb_buffer_read_async(first, words, &copy));
    EXPECT_OK(kb_buffer_write_async(second, words, &copy));
    staging_expect(second, 7);
    kb_device_close(dev);
}
END_TEST

/* An upload and a copy on the device: on one queue, on two, and on two with a wait. */
START_TEST(lanes_overlap_unless_something_orders_them)
{
    kb_device *dev = open_simulator("sim");
    kb_buffer *pinned = staging_buffer(dev, KB_MEMORY_HOST, 0, NULL);
    kb_buffer *local = test_buffer(dev, NULL, 3 * (size_t)BYTES);
    kb_queue *queue = _i ? staging_queue(dev) : NULL;
    kb_event *copied = NULL;
    kb_timeline timeline;
    EXPECT_OK(kb_timeline_start(dev));
    EXPECT_OK(kb_buffer_copy(local, pinned, &(kb_copy_desc){.size = BYTES, .event = &copied}));
    if (_i == 2)
        EXPECT_OK(kb_queue_wait(queue, copied));
    kb_copy_desc within = {BYTES, BYTES, 2 * (size_t)BYTES, .queue = queue};
    EXPECT_OK(kb_buffer_copy(local, local, &within));
    EXPECT_OK(kb_timeline_stop(dev, &timeline));

    double up = kb_cost_transfer(KB_COST_TO_DEVICE, BYTES, true);
    double across = kb_cost_transfer(KB_COST_ON_DEVICE, BYTES, true);
    ck_assert(timeline.is_modelled && timeline.span_count == 2);
    ck_assert_double_eq_tol(timeline.microseconds, _i == 1 ? KB_MAX(up, across) : up + across,
                            1e-9);
    kb_picture picture = kb_timeline_draw(&timeline, 0);
    ck_assert(strstr(picture.text, "upload   |#") && !strstr(picture.text, "download"));
    ck_assert(strstr(picture.text, _i == 1 ? "device   |#" : "device   |."));
    kb_device_close(dev);
}
END_TEST

START_TEST(ranges_match_a_bitmap)
{
    enum { SPACE = 40000 };
    static bool held[2][SPACE];
    sim_ranges sets[2] = {0};
    size_t bytes = 0, first = SPACE;
    memset(held, 0, sizeof held);
    for (size_t i = 0; i < (size_t)3 << _i; i++) {
        size_t start = kb_mix(_i, 2 * i) % (SPACE - 8), size = 1 + kb_mix(_i, 2 * i + 1) % 8;
        sim_ranges_add(&sets[i % 2], start, start + size);
        memset(&held[i % 2][start], true, size);
    }
    for (size_t at = SPACE; at-- > 0;) {
        bytes += held[0][at];
        first = held[0][at] && held[1][at] ? at : first;
    }
    kb_sim_range met;
    sim_ranges_tidy(&sets[0]);
    sim_ranges_tidy(&sets[1]);
    ck_assert_uint_eq(sim_ranges_bytes(&sets[0]), bytes);
    ck_assert_uint_eq(sim_ranges_meet(&sets[0], &sets[1], &met) ? met.start : SPACE, first);
    free(sets[0].items);
    free(sets[1].items);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {
        a_missing_flush_fails_where_the_bytes_are_read,
        an_early_refill_fails_at_the_flush_or_the_wait,
        a_changed_source_fails_at_the_wait,
        the_host_cannot_read_before_the_copy_has_ended,
        a_wait_covers_its_command_and_no_later_one,
        queues_may_share_reads_atomics_and_interleaved_words,
        two_queues_may_not_write_the_same_bytes,
        a_flush_beside_the_bytes_being_read_is_harmless,
        waiting_for_one_queue_leaves_the_other_pending,
        waiting_for_an_event_leaves_later_commands_pending,
        a_later_sound_command_does_not_hide_a_hazard,
    };
    Suite *suite = suite_create("hazards");
    targets_add_simulated(suite, tests, KB_COUNT(tests));
    TCase *model = tcase_create("model");
    tcase_add_test(model, the_report_keeps_the_first_hazard_and_both_of_its_lines);
    tcase_add_loop_test(model, a_hazard_has_only_the_lines_that_are_known, 0, 3);
    tcase_add_test(model, pending_commands_tell_what_they_touch);
    tcase_add_test(model, the_host_may_share_only_the_words_of_system_atomics);
    tcase_add_test(model, the_newest_pending_launch_is_found);
    tcase_add_test(model, a_launch_is_pending_for_a_queue_that_is_made_later);
    tcase_add_loop_test(model, only_the_integrated_device_maps_its_own_memory, 0, 2);
    tcase_add_test(model, host_memory_passes_between_ordered_copies);
    tcase_add_loop_test(model, lanes_overlap_unless_something_orders_them, 0, 3);
    tcase_add_loop_test(model, ranges_match_a_bitmap, 0, 13);
    suite_add_tcase(suite, model);
    return suite;
}
