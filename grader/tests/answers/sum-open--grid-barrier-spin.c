// expect: fail
// All the blocks spin until the others arrive, which hangs when they do not all fit at once.
// rule: CUDA programming guide, Thread Hierarchy: blocks may run in any order.
#include "kb.h"

enum { GROUP = 256 };

kb_status sum_open(kb_device *dev, kb_buffer *x, kb_buffer *result, int n)
{
    kb_kernel *kernel;
    KB_TRY(kb_kernel_load(dev, "sum-open", "sum_open", &kernel));

    int groups = (int)kb_groups_for(n, 16 * GROUP);
    kb_buffer *partial;
    KB_TRY(kb_buffer_create(dev, &(kb_buffer_desc){.size = groups * sizeof(float)}, &partial));
    kb_launch_desc first = {
        .groups = {groups},
        .threads = {GROUP},
        .args = {kb_buf(x), kb_buf(partial), kb_int(n)},
    };
    kb_launch_desc second = {
        .groups = {1},
        .threads = {GROUP},
        .args = {kb_buf(partial), kb_buf(result), kb_int(groups)},
    };
    kb_status status = kb_launch(kernel, &first);
    if (status == KB_OK)
        status = kb_launch(kernel, &second);
    if (status == KB_OK)
        status = kb_device_finish(dev);
    kb_buffer_destroy(partial);
    return status;
}
