// expect: fail
// Splits a deep k between two layers of groups, which both store to c.
// rule: OpenCL 1.2, 3.3.1: memory is consistent between work-items only at a barrier.
#include "kb.h"

enum { TILE = 16, SPAN = 64 };

kb_status matmul_open(kb_device *dev, kb_buffer *a, kb_buffer *b, kb_buffer *c, int m, int n, int k)
{
    kb_kernel *kernel;
    KB_TRY(kb_kernel_load(dev, "matmul-open", "matmul_open", &kernel));
    kb_launch_desc launch = {
        .groups = {kb_groups_for(n, SPAN), kb_groups_for(m, SPAN), k > 512 ? 2 : 1},
        .threads = {TILE, TILE},
        .args = {kb_buf(a), kb_buf(b), kb_buf(c), kb_int(m), kb_int(n), kb_int(k)},
    };
    return kb_launch(kernel, &launch);
}
