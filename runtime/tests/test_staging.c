/* Mapped memory, waits between queues and the uploader, on every back end that this machine has. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "core/core.h"
#include "tests/staging.h"

START_TEST(memory_has_the_properties_of_its_kind)
{
    OPEN_TARGET(dev);
    unsigned both = KB_DEVICE_LOCAL | KB_HOST_VISIBLE;
    bool is_shared = kb_device_describe(dev)->shares_host_memory;
    const unsigned expected[] = {[KB_MEMORY_DEVICE] = KB_DEVICE_LOCAL,
                                 [KB_MEMORY_HOST] = is_shared ? both : KB_HOST_VISIBLE,
                                 [KB_MEMORY_AUTO] = is_shared ? both : KB_DEVICE_LOCAL};
    for (unsigned memory = 0; memory < KB_COUNT(expected); memory++) {
        kb_buffer *buffer = staging_buffer(dev, memory, 0, NULL);
        ck_assert_uint_eq(kb_buffer_properties(buffer) & both, expected[memory]);
        void *mapped = NULL;
        if (!(expected[memory] & KB_HOST_VISIBLE))
            EXPECT_FAILURE(kb_buffer_map(buffer, &mapped), KB_INVALID, "not host-visible");
        kb_buffer_destroy(buffer);
        ck_assert_uint_eq(kb_buffer_properties(buffer), 0);
    }
}
END_TEST

START_TEST(kernels_read_and_write_mapped_memory)
{
    OPEN_TARGET(dev);
    uint32_t *in = NULL, *out = NULL;
    kb_buffer *x = staging_buffer(dev, KB_MEMORY_HOST, KB_USAGE_KERNEL, &in);
    kb_buffer *y = staging_buffer(dev, KB_MEMORY_HOST, 0, &out);
    kb_launch_desc launch = staging_increment(x, y, NULL);
    for (uint32_t round = 0; round < 3; round++) {
        staging_fill(in, 100 * round);
        EXPECT_OK(kb_buffer_flush(x, 0, 100));
        EXPECT_OK(kb_buffer_flush(x, 100, BYTES - 100));
        EXPECT_OK(kb_launch(staging_kernel(dev, "increment"), &launch));
        EXPECT_OK(kb_device_finish(dev));
        EXPECT_OK(kb_buffer_invalidate(y, 0, 36));
        EXPECT_OK(kb_buffer_invalidate(y, 36, BYTES - 36));
        staging_expect_words(out, 100 * round + 1);
    }
}
END_TEST

START_TEST(mapped_memory_can_start_as_a_copy)
{
    OPEN_TARGET(dev);
    uint32_t words[WORDS];
    staging_fill(words, 9);
    for (unsigned usage = 0; usage <= KB_USAGE_COPY_SOURCE; usage += KB_USAGE_COPY_SOURCE) {
        kb_buffer *buffer = NULL;
        void *mapped = NULL;
        kb_buffer_desc desc = {.size = BYTES,
                               .flags = KB_COPY_HOST,
                               .host = words,
                               .memory = KB_MEMORY_HOST,
                               .usage = usage};
        EXPECT_OK(kb_buffer_create(dev, &desc, &buffer));
        EXPECT_OK(kb_buffer_map(buffer, &mapped));
        staging_expect_words(mapped, 9);
        staging_expect(buffer, 9);
    }
}
END_TEST

/* Up on one queue, through a kernel on a second, down on a third; the host waits only for that. */
START_TEST(waits_chain_across_queues)
{
    OPEN_TARGET(dev);
    uint32_t *in = NULL, *out = NULL, pageable[WORDS];
    kb_buffer *staging = staging_buffer(dev, KB_MEMORY_HOST, KB_USAGE_COPY_SOURCE, &in);
    kb_buffer *readback = staging_buffer(dev, KB_MEMORY_HOST, KB_USAGE_COPY_DESTINATION, &out);
    kb_buffer *x = test_buffer(dev, NULL, BYTES), *y = test_buffer(dev, NULL, BYTES);
    kb_queue *up = staging_queue(dev), *down = staging_queue(dev);
    for (uint32_t round = 0; round < 20; round++) {
        kb_event *copied = NULL, *computed = NULL, *read = NULL;
        staging_fill(in, round);
        EXPECT_OK(kb_buffer_flush(staging, 0, BYTES));
        EXPECT_OK(kb_buffer_copy(x, staging,
                                 &(kb_copy_desc){.size = BYTES, .queue = up, .event = &copied}));
        EXPECT_OK(kb_queue_wait(NULL, copied));
        kb_event_destroy(copied);
        kb_launch_desc launch = staging_increment(x, y, NULL);
        launch.event = &computed;
        EXPECT_OK(kb_launch(staging_kernel(dev, "increment"), &launch));
        EXPECT_OK(
            kb_buffer_read_async(y, pageable, &(kb_copy_desc){.size = BYTES, .event = &read}));
        EXPECT_OK(kb_queue_wait(down, computed));
        EXPECT_OK(kb_buffer_copy(readback, y, &(kb_copy_desc){.size = BYTES, .queue = down}));
        EXPECT_OK(kb_queue_wait(down, read));
        EXPECT_OK(kb_queue_finish(down));
        EXPECT_OK(kb_buffer_invalidate(readback, 0, BYTES));
        staging_expect_words(out, round + 1);
        staging_expect_words(pageable, round + 1);
    }
}
END_TEST

START_TEST(bad_requests_are_refused)
{
    OPEN_TARGET(dev);
    uint32_t word = 0;
    kb_buffer *made = NULL;
    kb_buffer *source = staging_buffer(dev, KB_MEMORY_HOST, KB_USAGE_COPY_SOURCE, NULL);
    kb_buffer *argument = staging_buffer(dev, KB_MEMORY_DEVICE, KB_USAGE_KERNEL, NULL);
    kb_launch_desc launch = staging_increment(source, argument, NULL);
    EXPECT_FAILURE(kb_launch(staging_kernel(dev, "increment"), &launch), KB_INVALID,
                   "add KB_USAGE_KERNEL");
    EXPECT_FAILURE(kb_buffer_copy(argument, source, &(kb_copy_desc){.size = 4}), KB_INVALID,
                   "add KB_USAGE_COPY_DESTINATION");
    EXPECT_FAILURE(kb_buffer_zero(source), KB_INVALID, "add KB_USAGE_COPY_DESTINATION");
    EXPECT_FAILURE(kb_buffer_write(source, &word, 4), KB_INVALID, "KB_USAGE_COPY_DESTINATION");
    EXPECT_FAILURE(kb_buffer_read(argument, &word, 4), KB_INVALID, "add KB_USAGE_COPY_SOURCE");
    EXPECT_FAILURE(kb_buffer_flush(source, 8, BYTES), KB_INVALID,
                   "flushing 16384 bytes at offset 8");
    EXPECT_FAILURE(kb_buffer_invalidate(source, SIZE_MAX, 2), KB_INVALID, "invalidating 2 bytes");
    EXPECT_FAILURE(kb_buffer_flush(argument, 0, 4), KB_INVALID, "not host-visible");
    EXPECT_FAILURE(kb_queue_wait(NULL, NULL), KB_INVALID, "kb_queue_wait");
    EXPECT_FAILURE(kb_buffer_create(dev, &(kb_buffer_desc){.size = 4, .memory = 3}, &made),
                   KB_INVALID, ".memory is 3");
    EXPECT_FAILURE(kb_buffer_create(dev, &(kb_buffer_desc){.size = 4, .usage = 8}, &made),
                   KB_INVALID, ".usage is 0x8");
    kb_buffer_desc both = {.size = 4, .flags = KB_ALLOC_HOST, .memory = KB_MEMORY_HOST};
    EXPECT_FAILURE(kb_buffer_create(dev, &both, &made), KB_INVALID, "drop one");

    kb_uploader *uploader = NULL;
    kb_timeline timeline;
    EXPECT_FAILURE(kb_timeline_stop(dev, &timeline), KB_INVALID, "kb_timeline_start");
    EXPECT_FAILURE(kb_uploader_create(dev, &(kb_uploader_desc){.slots = 17}, &uploader), KB_INVALID,
                   "the most is 16");
    EXPECT_OK(kb_uploader_create(dev, NULL, &uploader));
    EXPECT_FAILURE(kb_upload(uploader, source, BYTES, &word, 1), KB_INVALID, "holds 16384");
    EXPECT_FAILURE(kb_upload(uploader, NULL, 0, &word, 1), KB_INVALID, "not a live one");
    EXPECT_FAILURE(kb_upload(uploader, source, 0, NULL, 1), KB_INVALID, "source is NULL");
    kb_uploader_destroy(uploader);
}
END_TEST

/* Seeded uploads of any size, often neighbours, to each kind of memory, through rings of any shape.
 */
/* A small upload is still held in the ring when a large one makes it grow. */
START_TEST(a_large_upload_is_shared_among_threads)
{
    OPEN_TARGET(dev);
    if (dev->backend == &kb_remote_backend || dev->backend == &kb_sim_backend)
        return; /* the same code, at a great cost in time */
    enum { SMALL = 100, SIZE = SMALL + (128 << 20) + 77 };
    uint64_t *source = kb_alloc(SIZE / 8 + 1, 8);
    for (size_t i = 0; i <= SIZE / 8; i++)
        source[i] = i;
    char *got = kb_alloc(SIZE, 1);
    kb_buffer *buffer = test_buffer(dev, NULL, SIZE);
    kb_uploader *uploader = NULL;
    EXPECT_OK(kb_uploader_create(dev, NULL, &uploader));
    EXPECT_OK(kb_upload(uploader, buffer, 0, source, SMALL));
    EXPECT_OK(kb_upload(uploader, buffer, SMALL, (char *)source + SMALL, SIZE - SMALL));
    EXPECT_OK(kb_uploader_submit(uploader, NULL));
    EXPECT_OK(kb_buffer_read(buffer, got, SIZE));
    ck_assert(memcmp(got, source, SIZE) == 0);
    kb_uploader_destroy(uploader);
    free(got);
    free(source);
}
END_TEST

START_TEST(the_uploader_matches_a_model)
{
    OPEN_TARGET(dev);
    enum { KINDS = 3, ROUNDS = 6, UPLOADS = 30 };
    static char model[KINDS][BYTES], source[BYTES], got[BYTES];
    kb_buffer *buffers[KINDS];
    for (unsigned kind = 0; kind < KINDS; kind++) {
        buffers[kind] = staging_buffer(dev, kind, 0, NULL);
        EXPECT_OK(kb_buffer_write(buffers[kind], model[kind], BYTES));
    }
    uint64_t draws = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        kb_uploader *uploader = NULL;
        kb_uploader_desc desc = {.slot_size = 300 + kb_mix(1, draws++) % 4000, .slots = 1 + round};
        EXPECT_OK(kb_uploader_create(dev, &desc, &uploader));
        for (size_t i = 0, kind = 0, offset = 0; i < UPLOADS; i++) {
            if (kb_mix(1, draws++) % 2) {
                kind = kb_mix(1, draws++) % KINDS;
                offset = kb_mix(1, draws++) % BYTES;
            }
            size_t size = kb_mix(1, draws++) % (BYTES - offset + 1) / (1 + i % 7);
            for (size_t at = 0; at < size; at++)
                source[at] = model[kind][offset + at] = (char)kb_mix(2, draws++);
            EXPECT_OK(kb_upload(uploader, buffers[kind], offset, source, size));
            offset += size;
        }
        EXPECT_OK(kb_uploader_submit(uploader, NULL));
        for (unsigned kind = 0; kind < KINDS; kind++) {
            EXPECT_OK(kb_buffer_read(buffers[kind], got, BYTES));
            ck_assert(memcmp(got, model[kind], BYTES) == 0);
        }
        kb_uploader_destroy(uploader);
    }
    memset(model, 0, sizeof model);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {
        memory_has_the_properties_of_its_kind,
        kernels_read_and_write_mapped_memory,
        mapped_memory_can_start_as_a_copy,
        waits_chain_across_queues,
        bad_requests_are_refused,
        the_uploader_matches_a_model,
        a_large_upload_is_shared_among_threads,
    };
    Suite *suite = suite_create("staging");
    targets_add(suite, tests, KB_COUNT(tests), true);
    return suite;
}
