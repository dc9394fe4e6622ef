// expect: pass
// Waits for the transfer queue on the host, with no event.
#include <string.h>

#include "kb.h"

enum { ROW = 16, ROW_SIZE = ROW * sizeof(unsigned) };

static kb_status launch(kb_kernel *kernel, kb_buffer *x, kb_buffer *y, int n)
{
    kb_launch_desc desc = {
        .groups = {kb_groups_for(n, 256)},
        .threads = {256},
        .args = {kb_buf(x), kb_buf(y), kb_int(n)},
    };
    return kb_launch(kernel, &desc);
}

kb_status upload_batch(kb_device *dev, kb_kernel *kernel, const int *rows, const unsigned *values,
                       int count, kb_buffer *x, kb_buffer *y, int n)
{

    size_t size = (size_t)count * ROW_SIZE;
    kb_buffer *staging;
    kb_queue *transfers;
    void *mapped;
    kb_buffer_desc desc = {.size = size, .memory = KB_MEMORY_HOST, .usage = KB_USAGE_COPY_SOURCE};
    KB_TRY(kb_buffer_create(dev, &desc, &staging));
    KB_TRY(kb_queue_create(dev, &transfers));
    KB_TRY(kb_buffer_map(staging, &mapped));
    memcpy(mapped, values, size);
    KB_TRY(kb_buffer_flush(staging, 0, size));

    for (int first = 0, end; first < count; first = end) {
        end = first + 1;
        while (end < count && rows[end] == rows[end - 1] + 1)
            end++;
        kb_copy_desc copy = {
            .size = (size_t)(end - first) * ROW_SIZE,
            .offset = (size_t)rows[first] * ROW_SIZE,
            .source_offset = (size_t)first * ROW_SIZE,
            .queue = transfers,
        };
        KB_TRY(kb_buffer_copy(x, staging, &copy));
    }
    KB_TRY(kb_queue_finish(transfers));
    KB_TRY(launch(kernel, x, y, n));
    kb_status status = kb_device_finish(dev);
    kb_queue_destroy(transfers);
    kb_buffer_destroy(staging);
    return status;
}
