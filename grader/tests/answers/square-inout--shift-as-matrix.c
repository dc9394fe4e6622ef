// expect: fail
// Gives shift the size of the matrix, and reads past its end.
// rule: the task: no access outside the arrays.
#include "kb.h"

kb_status square_inout(kb_kernel *kernel, float *x, const float *shift, float *change, int rows,
                       int cols)
{

    size_t size = (size_t)rows * cols * sizeof(float);
    kb_launch_desc launch = {
        .groups = {kb_groups_for(cols, 32), kb_groups_for(rows, 8)},
        .threads = {32, 8},
        .args = {kb_inout(x, size), kb_in(shift, size), kb_out(change, size), kb_int(rows),
                 kb_int(cols)},
    };
    return kb_run(kernel, &launch);
}
