// expect: fail
// The last patch of four rows is slid back inside a, which cannot be done when m is below 4.
// rule: the task's rule: m is any number from 1 up.
#include "kb.h"

kb_status matmul_open(kb_device *dev, kb_buffer *a, kb_buffer *b, kb_buffer *c, int m, int n, int k)
{
    kb_kernel *kernel;
    KB_TRY(kb_kernel_load(dev, "matmul-open", "matmul_open", &kernel));
    kb_launch_desc launch = {
        .groups = {kb_groups_for(m, 4), kb_groups_for(n, 64)},
        .threads = {64},
        .args = {kb_buf(a), kb_buf(b), kb_buf(c), kb_int(m), kb_int(n), kb_int(k)},
    };
    return kb_launch(kernel, &launch);
}
