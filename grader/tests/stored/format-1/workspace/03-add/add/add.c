/* The host side of add. It is complete: the checker calls it with your kernel. */
#include "kb.h"

enum { GROUP = 256 };

kb_status add_launch(kb_kernel *kernel, kb_buffer *a, kb_buffer *b, kb_buffer *c, int n)
{
    kb_launch_desc launch = {
        .groups = {kb_groups_for(n, GROUP)},
        .threads = {GROUP},
        .args = {kb_buf(a), kb_buf(b), kb_buf(c), kb_int(n)},
    };
    return kb_launch(kernel, &launch);
}
