/* The host side. It is complete: the checker calls it with your kernel. */
#include "kb.h"

enum { GROUP = 256 };

kb_status scale_launch(kb_kernel *kernel, kb_buffer *x, kb_buffer *y, float factor, int n)
{
    kb_launch_desc launch = {
        .groups = {kb_groups_for(n, GROUP)},
        .threads = {GROUP},
        .args = {kb_buf(x), kb_buf(y), kb_float(factor), kb_int(n)},
    };
    return kb_launch(kernel, &launch);
}
