// expect: pass
// The block is 8 x 8 x 4, and its threads are numbered by hand.
#include "kb.h"

kb_status sum_open(kb_device *dev, kb_buffer *x, kb_buffer *result, int n)
{
    kb_kernel *kernel;
    KB_TRY(kb_kernel_load(dev, "sum-open", "sum_open", &kernel));
    KB_TRY(kb_buffer_zero(result));
    kb_launch_desc launch = {
        .groups = {kb_groups_for(n, 16384)},
        .threads = {8, 8, 4},
        .args = {kb_buf(x), kb_buf(result), kb_int(n)},
    };
    return kb_launch(kernel, &launch);
}
