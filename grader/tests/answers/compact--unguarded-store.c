// expect: fail
// Dropped elements store too, onto the place of the next one that is kept.
// rule: OpenCL 1.2, 3.3.1: memory is consistent between work-items only at a barrier.
#include "kb.h"

kb_status compact(kb_device *dev, kb_buffer *x, kb_buffer *y, int n, float limit, int *kept)
{

    kb_scan_desc desc = {
        .parameters = "const float *x, float *y, float limit",
        .map = "x[i] > limit",
        .type = KB_INT,
        .scan = "a + b",
        .neutral = "0",
        .exclusive = true,
        .output = "y[item] = x[i]",
        .count = n,
        .args = {kb_buf(x), kb_buf(y), kb_float(limit)},
    };
    return kb_scan(dev, &desc, kept);
}
