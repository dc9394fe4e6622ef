// expect: fail
// Squares in the operator, where b may already be a sum.
// rule: the task: both numbers are right, however the values are grouped.
#include "kb.h"

kb_status map_reduce(kb_device *dev, kb_buffer *x, kb_buffer *y, int n, float *squares,
                     float *closest)
{

    kb_reduce_desc desc = {
        .parameters = "const float *x, const float *y",
        .map = "x[i] - y[i]",
        .type = KB_FLOAT,
        .reduce = "a + b * b",
        .neutral = "0",
        .count = n,
        .args = {kb_buf(x), kb_buf(y)},
    };
    KB_TRY(kb_reduce(dev, &desc, squares));
    desc.map = "fabs(x[i] - y[i])";
    desc.reduce = "fmin(a, b)";
    desc.neutral = "INFINITY";
    return kb_reduce(dev, &desc, closest);
}
