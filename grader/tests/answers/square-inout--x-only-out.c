// expect: fail
// Marks x as an output, so the kernel reads garbage.
// rule: the task: x is right, so what the kernel reads must be uploaded.
#include "kb.h"

kb_status square_inout(kb_kernel *kernel, float *x, const float *shift, float *change, int rows,
                       int cols)
{

    size_t size = (size_t)rows * cols * sizeof(float);
    kb_launch_desc launch = {
        .groups = {kb_groups_for(cols, 32), kb_groups_for(rows, 8)},
        .threads = {32, 8},
        .args = {kb_out(x, size), kb_in(shift, cols * sizeof(float)), kb_out(change, size),
                 kb_int(rows), kb_int(cols)},
    };
    return kb_run(kernel, &launch);
}
