// expect: fail
// The buffer's usage does not allow for the copy that a discrete device needs.
// rule: the task: each buffer lists its uses in .usage.
#include <string.h>

#include "kb.h"

static kb_status launch(kb_kernel *kernel, kb_buffer *x, kb_buffer *y, int n)
{
    kb_launch_desc desc = {
        .groups = {kb_groups_for(n, 256)},
        .threads = {256},
        .args = {kb_buf(x), kb_buf(y), kb_int(n)},
    };
    return kb_launch(kernel, &desc);
}

static kb_status store(kb_buffer *to, const void *data, size_t size)
{
    void *mapped;
    KB_TRY(kb_buffer_map(to, &mapped));
    memcpy(mapped, data, size);
    return kb_buffer_flush(to, 0, size);
}

kb_status upload_either(kb_device *dev, kb_kernel *kernel, const unsigned *data, kb_buffer *y,
                        int n)
{

    size_t size = n * sizeof *data;
    kb_buffer *x, *staging = NULL;
    kb_buffer_desc desc = {.size = size, .memory = KB_MEMORY_AUTO, .usage = KB_USAGE_KERNEL};
    KB_TRY(kb_buffer_create(dev, &desc, &x));
    if (kb_buffer_properties(x) & KB_HOST_VISIBLE) {
        KB_TRY(store(x, data, size));
    } else {
        desc.memory = KB_MEMORY_HOST;
        desc.usage = KB_USAGE_COPY_SOURCE;
        KB_TRY(kb_buffer_create(dev, &desc, &staging));
        KB_TRY(store(staging, data, size));
        KB_TRY(kb_buffer_copy(x, staging, &(kb_copy_desc){.size = size}));
    }
    KB_TRY(launch(kernel, x, y, n));
    kb_status status = kb_device_finish(dev);
    kb_buffer_destroy(staging);
    kb_buffer_destroy(x);
    return status;
}
