// expect: pass
// Sends the pieces from the last to the first.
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

    size_t size = n * sizeof *data;
    kb_buffer *x, *staging;
    kb_queue *transfers;
    void *mapped;
    kb_buffer_desc target = {.size = size,
                             .memory = KB_MEMORY_DEVICE,
                             .usage = KB_USAGE_KERNEL | KB_USAGE_COPY_DESTINATION};
    kb_buffer_desc source = {
        .size = STAGING_SIZE, .memory = KB_MEMORY_HOST, .usage = KB_USAGE_COPY_SOURCE};
    KB_TRY(kb_buffer_create(dev, &target, &x));
    KB_TRY(kb_buffer_create(dev, &source, &staging));
    KB_TRY(kb_queue_create(dev, &transfers));
    KB_TRY(kb_buffer_map(staging, &mapped));

    for (size_t p = kb_groups_for(size, STAGING_SIZE); p-- > 0;) {
        size_t at = p * STAGING_SIZE;
        size_t piece = size - at < STAGING_SIZE ? size - at : STAGING_SIZE;
        memcpy(mapped, (const char *)data + at, piece);
        KB_TRY(kb_buffer_flush(staging, 0, piece));
        kb_copy_desc copy = {.size = piece, .offset = at, .queue = transfers};
        KB_TRY(kb_buffer_copy(x, staging, &copy));
        KB_TRY(kb_queue_finish(transfers));
    }
    KB_TRY(launch(kernel, x, y, n));
    kb_status status = kb_device_finish(dev);
    kb_queue_destroy(transfers);
    kb_buffer_destroy(staging);
    kb_buffer_destroy(x);
    return status;
}
