// expect: pass
// Fills the two halves in turn, and waits once for each lap.
#include <string.h>

#include "kb.h"

enum { STAGING_SIZE = 64 * 1024 };

static kb_status launch(kb_kernel *kernel, kb_buffer *x, kb_buffer *y, int n)
{
    kb_launch_desc desc = {
        .groups = {kb_groups_for(n, 256)},
        .threads = {256},
        .args = {kb_buf(x), kb_buf(y), kb_int(n)},
    };
    return kb_launch(kernel, &desc);
}

kb_status upload_staged(kb_device *dev, kb_kernel *kernel, const unsigned *data, kb_buffer *y,
                        int n)
{
    kb_buffer *x, *staging;
    kb_queue *queue;
    void *mapped;
    size_t size = n * sizeof *data;
    kb_buffer_desc local = {.size = size,
                            .memory = KB_MEMORY_DEVICE,
                            .usage = KB_USAGE_COPY_DESTINATION | KB_USAGE_KERNEL};
    kb_buffer_desc visible = {
        .size = STAGING_SIZE, .memory = KB_MEMORY_HOST, .usage = KB_USAGE_COPY_SOURCE};
    KB_TRY(kb_buffer_create(dev, &local, &x));
    KB_TRY(kb_buffer_create(dev, &visible, &staging));
    KB_TRY(kb_buffer_map(staging, &mapped));
    KB_TRY(kb_queue_create(dev, &queue));
    const size_t half = STAGING_SIZE / 2;
    for (size_t done = 0; done < size; done += half) {
        size_t piece = size - done < half ? size - done : half, at = done % STAGING_SIZE;
        if (at == 0)
            KB_TRY(kb_queue_finish(queue));
        memcpy((char *)mapped + at, (const char *)data + done, piece);
        KB_TRY(kb_buffer_flush(staging, at, piece));
        kb_copy_desc copy = {.size = piece, .offset = done, .source_offset = at, .queue = queue};
        KB_TRY(kb_buffer_copy(x, staging, &copy));
    }
    KB_TRY(kb_queue_finish(queue));
    KB_TRY(launch(kernel, x, y, n));
    KB_TRY(kb_device_finish(dev));
    kb_queue_destroy(queue);
    kb_buffer_destroy(staging);
    kb_buffer_destroy(x);
    return KB_OK;
}
