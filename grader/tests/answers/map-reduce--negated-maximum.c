// expect: pass
// Finds the least distance as the greatest of the negated ones.
#include "kb.h"

kb_status map_reduce(kb_device *dev, kb_buffer *x, kb_buffer *y, int n, float *squares,
                     float *closest)
{

    kb_reduce_desc desc = {
        .parameters = "const float *x, const float *y",
        .map = "(x[i] - y[i]) * (x[i] - y[i])",
        .type = KB_FLOAT,
        .reduce = "a + b",
        .neutral = "0",
        .count = n,
        .args = {kb_buf(x), kb_buf(y)},
    };
    KB_TRY(kb_reduce(dev, &desc, squares));
    desc.map = "-fabs(x[i] - y[i])";
    desc.reduce = "fmax(a, b)";
    desc.neutral = "-INFINITY";
    KB_TRY(kb_reduce(dev, &desc, closest));
    *closest = 0.0f - *closest;
    return KB_OK;
}
