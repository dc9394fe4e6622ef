// expect: fail
// The neutral value is the largest float, so n = 0 does not give INFINITY.
// rule: the task: the closest distance for n = 0 is INFINITY.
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
    desc.map = "fabs(x[i] - y[i])";
    desc.reduce = "fmin(a, b)";
    desc.neutral = "3.402823466e38f";
    return kb_reduce(dev, &desc, closest);
}
