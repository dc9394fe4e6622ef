// expect: fail
// Scans the flags as floats, which lose count past 2^24.
// rule: the task: the result is right for every size that it allows.
#include "kb.h"

kb_status compact(kb_device *dev, kb_buffer *x, kb_buffer *y, int n, float limit, int *kept)
{

    kb_scan_desc desc = {
        .parameters = "const float *x, float *y, float limit",
        .map = "x[i] > limit",
        .type = KB_FLOAT,
        .scan = "a + b",
        .neutral = "0",
        .exclusive = true,
        .output = "if (x[i] > limit) y[(int)item] = x[i]",
        .count = n,
        .args = {kb_buf(x), kb_buf(y), kb_float(limit)},
    };
    float total = 0;
    KB_TRY(kb_scan(dev, &desc, &total));
    *kept = (int)total;
    return KB_OK;
}
