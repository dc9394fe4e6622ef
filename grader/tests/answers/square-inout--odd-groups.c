// expect: pass
// Uses groups of 24 x 10.
#include "kb.h"

kb_status square_inout(kb_kernel *kernel, float *x, const float *shift, float *change, int rows,
                       int cols)
{

    size_t size = (size_t)rows * cols * sizeof(float);
    kb_launch_desc launch = {
        .groups = {(cols + 23) / 24, (rows + 9) / 10},
        .threads = {24, 10},
        .args = {kb_inout(x, size), kb_in(shift, cols * sizeof(float)), kb_out(change, size),
                 kb_int(rows), kb_int(cols)},
    };
    return kb_run(kernel, &launch);
}
