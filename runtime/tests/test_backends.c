/* Devices, buffers, queues and launches, on every back end that this machine has. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "tests/targets.h"

static kb_kernel *load(kb_device *dev, const char *name)
{
    kb_kernel *kernel = NULL;
    EXPECT_OK(kb_kernel_load(dev, "runtime/tests/backends/kernels", name, &kernel));
    return kernel;
}

START_TEST(describes_itself)
{
    OPEN_TARGET(dev);
    const kb_device_info *info = kb_device_describe(dev);
    ck_assert(info->name[0] && info->platform[0] && info->vendor[0] && info->version[0]);
    ck_assert(info->languages & kb_device_language(dev));
    ck_assert(info->compute_units >= 1 && info->warp_size >= 1 && info->max_group_threads >= 256);
    ck_assert(info->local_memory >= 16384 && info->max_buffer_size <= info->global_memory);

    kb_device_info all[32];
    size_t count = kb_device_list(all, KB_COUNT(all));
    size_t listed = 0;
    for (size_t i = 0; i < count && i < KB_COUNT(all); i++)
        listed += strcmp(all[i].id, info->id) == 0 && strcmp(all[i].name, info->name) == 0;
    ck_assert_uint_eq(listed, 1);
    ck_assert_uint_eq(kb_device_list(NULL, 0), count);
}
END_TEST

START_TEST(computes_with_every_kind_of_buffer)
{
    OPEN_TARGET(dev);
    enum { N = 1000 };
    static const unsigned homes[] = {KB_COPY_HOST, KB_USE_HOST, KB_ALLOC_HOST | KB_COPY_HOST};
    kb_kernel *scale = load(dev, "scale");
    for (size_t home = 0; home < KB_COUNT(homes); home++) {
        float x[N];
        float y[N];
        kb_fill_bytes(&(kb_fill){KB_FILL_UNIFORM, KB_F32, -1, 1, home}, 0, sizeof x, x);
        kb_buffer *in = NULL;
        kb_buffer *out = NULL;
        unsigned out_flags = KB_WRITE_ONLY | (homes[home] & KB_ALLOC_HOST);
        EXPECT_OK(kb_buffer_create(
            dev, &(kb_buffer_desc){sizeof x, KB_READ_ONLY | homes[home], x, "x"}, &in));
        EXPECT_OK(kb_buffer_create(dev, &(kb_buffer_desc){sizeof y, out_flags, NULL, "y"}, &out));
        EXPECT_OK(
            kb_launch(scale, &(kb_launch_desc){.groups = {kb_groups_for(N, 256)},
                                               .threads = {256},
                                               .args = {kb_buf(in), kb_buf(out), kb_int(N)}}));
        EXPECT_OK(kb_buffer_read(out, y, sizeof y));
        for (int i = 0; i < N; i++)
            ck_assert_float_eq(y[i], 2 * x[i]);
        kb_buffer_destroy(in);
        kb_buffer_destroy(out);
    }
}
END_TEST

START_TEST(used_host_memory_is_the_buffer)
{
    OPEN_TARGET(dev);
    int host[4] = {10, 20, 30, 40};
    kb_buffer *buffer = NULL;
    EXPECT_OK(
        kb_buffer_create(dev, &(kb_buffer_desc){sizeof host, KB_USE_HOST, host, NULL}, &buffer));
    kb_kernel *increment = load(dev, "increment");
    kb_launch_desc launch = {.groups = {1}, .threads = {4}, .args = {kb_buf(buffer)}};
    host[0] = 100;
    EXPECT_OK(kb_launch(increment, &launch));
    EXPECT_OK(kb_launch(increment, &launch));
    EXPECT_OK(kb_device_finish(dev));
    ck_assert_mem_eq(host, ((int[]){102, 22, 32, 42}), sizeof host);
    EXPECT_OK(kb_buffer_write(buffer, &(int){7}, sizeof(int)));
    ck_assert_mem_eq(host, ((int[]){7, 22, 32, 42}), sizeof host);
}
END_TEST

/* Random writes, copies and zeroings, against the same on the host. */
START_TEST(copies_match_a_model)
{
    OPEN_TARGET(dev);
    enum { SIZE = 1021, STEPS = 60 };
    static unsigned char sources[STEPS][SIZE];
    unsigned char model[2][SIZE] = {{0}};
    kb_buffer *buffers[2] = {test_buffer(dev, model[0], SIZE), test_buffer(dev, model[1], SIZE)};
    for (unsigned step = 0; step < STEPS; step++) {
        size_t to = kb_mix(step, 0) % 2;
        kb_copy_desc copy = {.size = 1 + kb_mix(step, 1) % SIZE};
        copy.offset = kb_mix(step, 2) % (SIZE - copy.size + 1);
        if (step % 20 == 9) {
            EXPECT_OK(kb_buffer_zero(buffers[to]));
            memset(model[to], 0, SIZE);
        } else if (kb_mix(step, 3) % 2) {
            kb_fill_bytes(&(kb_fill){KB_FILL_INTEGERS, KB_U8, 0, 255, step}, 0, SIZE,
                          sources[step]);
            EXPECT_OK(kb_buffer_write_async(buffers[to], sources[step], &copy));
            memcpy(model[to] + copy.offset, sources[step], copy.size);
        } else {
            copy.source_offset = kb_mix(step, 4) % (SIZE - copy.size + 1);
            EXPECT_OK(kb_buffer_copy(buffers[to], buffers[!to], &copy));
            memcpy(model[to] + copy.offset, model[!to] + copy.source_offset, copy.size);
        }
    }
    unsigned char got[2][SIZE];
    EXPECT_OK(
        kb_buffer_read_async(buffers[0], got[0], &(kb_copy_desc){.size = SIZE - 5, .offset = 5}));
    EXPECT_OK(kb_buffer_read(buffers[1], got[1], SIZE));
    ck_assert_mem_eq(got[0], model[0] + 5, SIZE - 5);
    ck_assert_mem_eq(got[1], model[1], SIZE);
}
END_TEST

START_TEST(queues_keep_order_and_events_time_commands)
{
    OPEN_TARGET(dev);
    enum { N = 4096 };
    static int in[N];
    static int out[N];
    for (int i = 0; i < N; i++)
        in[i] = i;
    kb_queue *queue = NULL;
    kb_event *events[3];
    kb_buffer *buffer = test_buffer(dev, NULL, sizeof in);
    EXPECT_OK(kb_queue_create(dev, &queue));
    EXPECT_OK(
        kb_buffer_write_async(buffer, in, &(kb_copy_desc){sizeof in, 0, 0, queue, &events[0]}));
    EXPECT_OK(kb_launch(load(dev, "increment"),
                        &(kb_launch_desc){{N / 128}, {128}, {kb_buf(buffer)}, queue, &events[1]}));
    EXPECT_OK(
        kb_buffer_read_async(buffer, out, &(kb_copy_desc){sizeof in, 0, 0, queue, &events[2]}));
    EXPECT_OK(kb_event_wait(events[2]));
    for (int i = 0; i < N; i++)
        ck_assert_int_eq(out[i], i + 1);

    kb_queue_destroy(queue);
    for (size_t i = 0; i < KB_COUNT(events); i++) {
        double microseconds = 0;
        EXPECT_OK(kb_event_microseconds(events[i], &microseconds));
        ck_assert_msg(microseconds > 0 && microseconds < 6e7, "event %zu: %g us", i, microseconds);
    }
    kb_event_destroy(events[0]);
}
END_TEST

START_TEST(launches_in_one_to_three_dimensions)
{
    OPEN_TARGET(dev);
    static const struct {
        size_t groups[3], threads[3];
        int width, height, depth;
    } grids[] = {
        {{3}, {7}, 21, 1, 1},
        {{2, 3}, {5, 4}, 10, 12, 1},
        {{1}, {16, 16}, 16, 16, 1},
        {{2, 1, 3}, {4, 3, 2}, 8, 3, 6},
    };
    kb_kernel *locate = load(dev, "locate");
    for (size_t g = 0; g < KB_COUNT(grids); g++) {
        int out[256];
        int width = grids[g].width;
        int height = grids[g].height;
        int count = width * height * grids[g].depth;
        kb_buffer *buffer = test_buffer(dev, NULL, count * sizeof *out);
        kb_launch_desc launch = {.args = {kb_buf(buffer)}};
        memcpy(launch.groups, grids[g].groups, sizeof launch.groups);
        memcpy(launch.threads, grids[g].threads, sizeof launch.threads);
        EXPECT_OK(kb_launch(locate, &launch));
        EXPECT_OK(kb_buffer_read(buffer, out, count * sizeof *out));
        for (int i = 0; i < count; i++)
            ck_assert_int_eq(out[i],
                             i / width / height * 10000 + i / width % height * 100 + i % width);
    }
}
END_TEST

START_TEST(the_largest_group_runs)
{
    OPEN_TARGET(dev);
    const kb_device_info *info = kb_device_describe(dev);
    size_t threads = KB_MIN(info->max_group_threads, info->max_threads[0]);
    int *out = kb_alloc(threads, sizeof *out);
    kb_buffer *buffer = test_buffer(dev, out, threads * sizeof *out);
    EXPECT_OK(kb_launch(
        load(dev, "increment"),
        &(kb_launch_desc){.groups = {1}, .threads = {threads}, .args = {kb_buf(buffer)}}));
    EXPECT_OK(kb_buffer_read(buffer, out, threads * sizeof *out));
    ck_assert_int_eq(out[threads - 1], 1);
    free(out);
}
END_TEST

START_TEST(passes_and_checks_every_kind_of_argument)
{
    OPEN_TARGET(dev);
    const struct {
        int count;
        float weight;
    } pair = {6, 0.5F};
    const float vector[4] = {1, 0, 0, 8};
    const char small = 99;
    int64_t out[7];
    kb_buffer *buffer = test_buffer(dev, NULL, sizeof out);
    kb_kernel *echo = load(dev, "echo");
    const kb_launch_desc right = {.groups = {1},
                                  .threads = {1},
                                  .args = {kb_buf(buffer), kb_int(-5), kb_uint(4000000000U),
                                           kb_long(-(1LL << 40)), kb_float(1.5F),
                                           kb_bytes(&small, 1), kb_bytes(&pair, sizeof pair),
                                           kb_bytes(vector, sizeof vector)}};
    EXPECT_OK(kb_launch(echo, &right));
    EXPECT_OK(kb_buffer_read(buffer, out, sizeof out));
    ck_assert_mem_eq(out, ((int64_t[]){-5, 4000000000, -(1LL << 40), 3, 99, 3, 9}), sizeof out);

    const struct {
        int index;
        kb_arg arg;
        const char *words;
    } wrong[] = {
        {0, kb_long(1), "use kb_buf()"},
        {1, kb_float(1), "use kb_int()"},
        {1, kb_long(1), "takes a 4-byte integer, but was given an 8-byte integer"},
        {3, kb_buf(buffer), "use kb_long()"},
        {4, kb_double(1), "use kb_float()"},
        {4, kb_int(1), "use kb_float()"},
        {5, kb_int(1), "use kb_bytes()"},
        {7, kb_bytes(vector, 12), "16-byte"},
        {7, {0}, "takes 8 arguments"},
        {8, kb_int(1), "but .args has 9"},
    };
    for (size_t i = 0; i < KB_COUNT(wrong); i++) {
        kb_launch_desc launch = right;
        launch.args[wrong[i].index] = wrong[i].arg;
        EXPECT_FAILURE(kb_launch(echo, &launch), KB_INVALID, wrong[i].words);
    }
}
END_TEST

/* One host call serves both languages, up to nearly all that the device has. */
START_TEST(has_dynamic_local_memory)
{
    OPEN_TARGET(dev);
    size_t limit = kb_device_describe(dev)->local_memory;
    const size_t sizes[] = {256, KB_MIN(limit - 64, 256 << 10), limit + 4};
    kb_kernel *reverse = load(dev, "reverse");
    for (size_t s = 0; s < KB_COUNT(sizes); s++) {
        int x[128];
        for (int i = 0; i < 128; i++)
            x[i] = i;
        kb_buffer *buffer = test_buffer(dev, x, sizeof x);
        kb_launch_desc launch = {
            .groups = {2},
            .threads = {64},
            .args = {kb_buf(buffer), kb_local(sizes[s]), kb_int(sizes[s] / 4)}};
        if (sizes[s] > limit) {
            EXPECT_FAILURE(kb_launch(reverse, &launch), KB_INVALID, " memory for its own arrays");
            continue;
        }
        EXPECT_OK(kb_launch(reverse, &launch));
        EXPECT_OK(kb_buffer_read(buffer, x, sizeof x));
        for (int i = 0; i < 128; i++)
            ck_assert_int_eq(x[i], i ^ 63);
    }
}
END_TEST

START_TEST(respects_a_kernels_own_bounds)
{
    OPEN_TARGET(dev);
    kb_kernel *bounded = load(dev, "bounded");
    kb_launch_desc launch = {
        .groups = {1}, .threads = {64}, .args = {kb_buf(test_buffer(dev, NULL, 256))}};
    EXPECT_FAILURE(kb_launch(bounded, &launch), KB_INVALID, " has 64 threads, but");
    launch.threads[0] = 32;
    EXPECT_OK(kb_launch(bounded, &launch));
    EXPECT_OK(kb_device_finish(dev));
}
END_TEST

START_TEST(printf_appears_in_order)
{
    OPEN_TARGET(dev);
    kb_kernel *greet = load(dev, "greet");
    FILE *captured = tmpfile();
    int real_output = dup(STDOUT_FILENO);
    fflush(stdout);
    dup2(fileno(captured), STDOUT_FILENO);
    printf("before\n");
    EXPECT_OK(
        kb_launch(greet, &(kb_launch_desc){.groups = {1}, .threads = {4}, .args = {kb_int(42)}}));
    EXPECT_OK(kb_device_finish(dev));
    printf("after\n");
    fflush(stdout);
    dup2(real_output, STDOUT_FILENO);

    char text[100] = "";
    ck_assert_int_gt(pread(fileno(captured), text, sizeof text - 1, 0), 0);
    ck_assert_str_eq(text, "before\nhello 42\nafter\n");
    fclose(captured);
    close(real_output);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {
        describes_itself,
        computes_with_every_kind_of_buffer,
        used_host_memory_is_the_buffer,
        copies_match_a_model,
        queues_keep_order_and_events_time_commands,
        launches_in_one_to_three_dimensions,
        the_largest_group_runs,
        passes_and_checks_every_kind_of_argument,
        has_dynamic_local_memory,
        respects_a_kernels_own_bounds,
        printf_appears_in_order,
    };
    Suite *suite = suite_create("backends");
    targets_add(suite, tests, KB_COUNT(tests), true);
    return suite;
}
