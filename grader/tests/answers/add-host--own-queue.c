// expect: pass
// Launches groups of 96 on a queue of its own, and waits for it before reading.
#include "kb.h"

static kb_status run(kb_device *dev, const float *a, const float *b, float *c, int n)
{
    size_t size = n * sizeof(float);
    const float *from[] = {a, b, NULL};
    kb_buffer *buf[3];
    for (int i = 0; i < 3; i++) {
        kb_buffer_desc desc = {.size = size,
                               .flags = from[i] ? KB_READ_ONLY | KB_COPY_HOST : KB_WRITE_ONLY,
                               .host = from[i]};
        KB_TRY(kb_buffer_create(dev, &desc, &buf[i]));
    }
    kb_kernel *kernel;
    KB_TRY(kb_kernel_load(dev, "add-host", "add", &kernel));
    kb_queue *queue;
    KB_TRY(kb_queue_create(dev, &queue));
    kb_launch_desc launch = {
        .groups = {kb_groups_for(n, 96)},
        .threads = {96},
        .args = {kb_buf(buf[0]), kb_buf(buf[1]), kb_buf(buf[2]), kb_int(n)},
        .queue = queue,
    };
    KB_TRY(kb_device_finish(dev));
    KB_TRY(kb_launch(kernel, &launch));
    KB_TRY(kb_queue_finish(queue));
    return kb_buffer_read(buf[2], c, size);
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
