// expect: fail
// The result is zeroed on the device's queue, while the kernel runs on another.
// rule: docs/runtime.md: commands on two queues are not ordered.
#include "kb.h"

kb_status sum_open(kb_device *dev, kb_buffer *x, kb_buffer *result, int n)
{
    kb_kernel *kernel;
    KB_TRY(kb_kernel_load(dev, "sum-open", "sum_open", &kernel));
    kb_queue *queue;
    KB_TRY(kb_queue_create(dev, &queue));
    KB_TRY(kb_buffer_zero(result));
    kb_launch_desc launch = {
        .groups = {kb_groups_for(n, 4096)},
        .threads = {256},
        .args = {kb_buf(x), kb_buf(result), kb_int(n)},
        .queue = queue,
    };
    kb_status status = kb_launch(kernel, &launch);
    if (status == KB_OK)
        status = kb_queue_finish(queue);
    kb_queue_destroy(queue);
    return status;
}
