// expect: pass
// Zeroes the result, and has each block add to it.
#include "kb.h"

enum { GROUP = 256 };

kb_status dot(kb_device *dev, kb_buffer *x, kb_buffer *y, kb_buffer *result, int n)
{
    kb_kernel *dot_partials;
    KB_TRY(kb_kernel_load(dev, "dot", "dot_partials", &dot_partials));

    int groups = n / GROUP + 1;
    if (groups > 512)
        groups = 512;
    KB_TRY(kb_buffer_zero(result));
    kb_launch_desc launch = {
        .groups = {groups},
        .threads = {GROUP},
        .args = {kb_buf(x), kb_buf(y), kb_buf(result), kb_int(n)},
    };
    return kb_launch(dot_partials, &launch);
}
