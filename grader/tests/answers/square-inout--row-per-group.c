// expect: fail
// Makes a group as wide as a row, which no device allows for wide matrices.
// rule: the task: the result is right for every size that it allows.
#include "kb.h"

kb_status square_inout(kb_kernel *kernel, float *x, const float *shift, float *change, int rows,
                       int cols)
{

    size_t size = (size_t)rows * cols * sizeof(float);
    kb_launch_desc launch = {
        .groups = {1, rows},
        .threads = {cols, 1},
        .args = {kb_inout(x, size), kb_in(shift, cols * sizeof(float)), kb_out(change, size),
                 kb_int(rows), kb_int(cols)},
    };
    return kb_run(kernel, &launch);
}
