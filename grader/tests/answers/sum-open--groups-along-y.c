// expect: fail
// The groups are laid along y, which holds only 65,535 of them.
// rule: CUDA programming guide, Technical Specifications: a grid's y dimension is at most 65,535.
#include "kb.h"

kb_status sum_open(kb_device *dev, kb_buffer *x, kb_buffer *result, int n)
{
    kb_kernel *kernel;
    KB_TRY(kb_kernel_load(dev, "sum-open", "sum_open", &kernel));
    KB_TRY(kb_buffer_zero(result));
    kb_launch_desc launch = {
        .groups = {1, kb_groups_for(n, 1024)},
        .threads = {256},
        .args = {kb_buf(x), kb_buf(result), kb_int(n)},
    };
    return kb_launch(kernel, &launch);
}
