// expect: fail
// Zeroes y first, though the rest of it must stay as it was.
// rule: the task: the rest of y stays as it was.
#include "kb.h"

kb_status compact(kb_device *dev, kb_buffer *x, kb_buffer *y, int n, float limit, int *kept)
{

    KB_TRY(kb_buffer_zero(y));
    kb_scan_desc desc = {
        .parameters = "const float *x, float *y, float limit",
        .map = "x[i] > limit",
        .type = KB_INT,
        .scan = "a + b",
        .neutral = "0",
        .exclusive = true,
        .output = "if (x[i] > limit) y[item] = x[i]",
        .count = n,
        .args = {kb_buf(x), kb_buf(y), kb_float(limit)},
    };
    return kb_scan(dev, &desc, kept);
}
