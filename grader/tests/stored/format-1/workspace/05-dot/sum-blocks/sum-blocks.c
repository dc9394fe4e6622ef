/* The host side of sum-blocks. It is complete: the checker calls it with your kernel. */
#include "kb.h"

enum { GROUP = 256 };

kb_status sum_blocks_launch(kb_kernel *kernel, kb_buffer *x, kb_buffer *partial, int n)
{
    kb_launch_desc launch = {
        .groups = {kb_groups_for(n, GROUP)},
        .threads = {GROUP},
        .args = {kb_buf(x), kb_buf(partial), kb_int(n)},
    };
    return kb_launch(kernel, &launch);
}
