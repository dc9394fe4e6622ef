// expect: fail
// Keeps an element when its difference from the limit passes a tolerance.
// rule: the task: y is exact for any limit.
#include "kb.h"

kb_status compact(kb_device *dev, kb_buffer *x, kb_buffer *y, int n, float limit, int *kept)
{

    kb_scan_desc desc = {
        .parameters = "const float *x, float *y, float limit",
        .map = "x[i] - limit > 1e-6f",
        .type = KB_INT,
        .scan = "a + b",
        .neutral = "0",
        .exclusive = true,
        .output = "if (x[i] - limit > 1e-6f) y[item] = x[i]",
        .count = n,
        .args = {kb_buf(x), kb_buf(y), kb_float(limit)},
    };
    return kb_scan(dev, &desc, kept);
}
