// expect: pass
// Splits k between two layers of blocks, which add atomically to a zeroed c.
#include "kb.h"

enum { TILE = 16, SPAN = 64 };

kb_status matmul_open(kb_device *dev, kb_buffer *a, kb_buffer *b, kb_buffer *c, int m, int n, int k)
{
    kb_kernel *kernel;
    KB_TRY(kb_kernel_load(dev, "matmul-open", "matmul_open", &kernel));
    KB_TRY(kb_buffer_zero(c));
    kb_launch_desc launch = {
        .groups = {kb_groups_for(n, SPAN), kb_groups_for(m, SPAN), 2},
        .threads = {TILE, TILE},
        .args = {kb_buf(a), kb_buf(b), kb_buf(c), kb_int(m), kb_int(n), kb_int(k)},
    };
    return kb_launch(kernel, &launch);
}
