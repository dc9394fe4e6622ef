// expect: fail
// Marks c read-only, thinking of the host, though the kernel writes it.
// rule: kb.h: a kernel may not write a KB_READ_ONLY buffer.
#include "kb.h"

static kb_status run(kb_device *dev, const float *a, const float *b, float *c, int n)
{
    size_t size = n * sizeof(float);
    kb_buffer *da, *db, *dc;
    kb_buffer_desc input = {.size = size, .flags = KB_READ_ONLY | KB_COPY_HOST, .host = a};
    KB_TRY(kb_buffer_create(dev, &input, &da));
    input.host = b;
    KB_TRY(kb_buffer_create(dev, &input, &db));
    KB_TRY(kb_buffer_create(dev, &(kb_buffer_desc){.size = size, .flags = KB_READ_ONLY}, &dc));
    kb_kernel *kernel;
    KB_TRY(kb_kernel_load(dev, "add-host", "add", &kernel));
    kb_launch_desc launch = {
        .groups = {kb_groups_for(n, 256)},
        .threads = {256},
        .args = {kb_buf(da), kb_buf(db), kb_buf(dc), kb_int(n)},
    };
    KB_TRY(kb_launch(kernel, &launch));
    return kb_buffer_read(dc, c, size);
}

kb_status add_host(const float *a, const float *b, float *c, int n)
{

    if (n == 0)
        return KB_OK;
    kb_device *dev;
    KB_TRY(kb_device_open(NULL, &dev));
    kb_status status = run(dev, a, b, c, n);
    kb_device_close(dev);
    return status;
}
