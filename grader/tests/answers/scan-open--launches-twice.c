// expect: fail
// Launching twice settles two tiles, but later ones may still read a carry that is not final.
// rule: CUDA programming guide, Thread Hierarchy: blocks may run in any order.
#include "kb.h"

kb_status scan_open(kb_device *dev, kb_buffer *x, kb_buffer *y, int n)
{
    kb_kernel *kernel;
    KB_TRY(kb_kernel_load(dev, "scan-open", "scan_open", &kernel));
    kb_launch_desc launch = {
        .groups = {kb_groups_for(n, 256)},
        .threads = {256},
        .args = {kb_buf(x), kb_buf(y), kb_int(n)},
    };
    KB_TRY(kb_buffer_zero(y));
    KB_TRY(kb_launch(kernel, &launch));
    return kb_launch(kernel, &launch);
}
