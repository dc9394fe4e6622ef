// expect: fail
// The fence before the count reaches only the block.
// rule: CUDA programming guide, Memory Fence Functions: __threadfence_block orders only a block.
#include "kb.h"

enum { GROUP = 256 };

kb_status sum_open(kb_device *dev, kb_buffer *x, kb_buffer *result, int n)
{
    kb_kernel *kernel;
    KB_TRY(kb_kernel_load(dev, "sum-open", "sum_open", &kernel));

    int groups = (int)kb_groups_for(n, 16 * GROUP);
    kb_buffer *partial;
    KB_TRY(kb_buffer_create(dev, &(kb_buffer_desc){.size = groups * sizeof(float)}, &partial));
    kb_buffer *done;
    KB_TRY(kb_buffer_create(dev, &(kb_buffer_desc){.size = sizeof(unsigned)}, &done));
    KB_TRY(kb_buffer_zero(done));
    kb_launch_desc launch = {
        .groups = {groups},
        .threads = {GROUP},
        .args = {kb_buf(x), kb_buf(partial), kb_buf(done), kb_buf(result), kb_int(n)},
    };
    kb_status status = kb_launch(kernel, &launch);
    if (status == KB_OK)
        status = kb_device_finish(dev);
    kb_buffer_destroy(partial);
    kb_buffer_destroy(done);
    return status;
}
