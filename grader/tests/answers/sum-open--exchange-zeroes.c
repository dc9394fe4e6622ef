// expect: fail
// Block 0 zeroes the result by an exchange, perhaps after other blocks have added to it.
// rule: CUDA programming guide, Thread Hierarchy: blocks may run in any order.
#include "kb.h"

kb_status sum_open(kb_device *dev, kb_buffer *x, kb_buffer *result, int n)
{
    kb_kernel *kernel;
    KB_TRY(kb_kernel_load(dev, "sum-open", "sum_open", &kernel));
    kb_launch_desc launch = {
        .groups = {kb_groups_for(n, 4096)},
        .threads = {256},
        .args = {kb_buf(x), kb_buf(result), kb_int(n)},
    };
    return kb_launch(kernel, &launch);
}
