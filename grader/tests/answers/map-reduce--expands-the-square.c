// expect: fail
// Expands the square, which cancels badly when x and y are large and close.
// rule: the task: the result is right whatever the values are.
#include "kb.h"

kb_status map_reduce(kb_device *dev, kb_buffer *x, kb_buffer *y, int n, float *squares,
                     float *closest)
{

    kb_reduce_desc desc = {
        .parameters = "const float *x, const float *y",
        .map = "x[i] * x[i] - 2 * x[i] * y[i] + y[i] * y[i]",
        .type = KB_FLOAT,
        .reduce = "a + b",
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
