// expect: fail
// Takes the root of the least square, which underflows to 0 for tiny distances.
// rule: the task: the result is right whatever the values are.
#include <math.h>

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
    desc.reduce = "fmin(a, b)";
    desc.neutral = "INFINITY";
    KB_TRY(kb_reduce(dev, &desc, closest));
    *closest = sqrtf(*closest);
    return KB_OK;
}
