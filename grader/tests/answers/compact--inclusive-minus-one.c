// expect: pass
// Uses an inclusive scan, and subtracts one from each place.
#include "kb.h"

kb_status compact(kb_device *dev, kb_buffer *x, kb_buffer *y, int n, float limit, int *kept)
{

    kb_scan_desc desc = {
        .parameters = "const float *x, float *y, float limit",
        .map = "x[i] > limit",
        .type = KB_INT,
        .scan = "a + b",
        .neutral = "0",
        .output = "if (x[i] > limit) y[item - 1] = x[i]",
        .count = n,
        .args = {kb_buf(x), kb_buf(y), kb_float(limit)},
    };
    return kb_scan(dev, &desc, kept);
}
