// expect: fail
// The shortcut for a = 1 is also taken for a = -1.
// rule: the task: y is right for any a.
#include "kb.h"

kb_status saxpy(kb_device *dev, float a, kb_buffer *x, kb_buffer *y, int n)
{
    kb_elementwise_desc desc = {
        .parameters = "float a, const float *x, float *y",
        .operation = a * a == 1.0f ? "y[i] += x[i]" : "y[i] = a * x[i] + y[i]",
        .count = n,
        .args = {kb_float(a), kb_buf(x), kb_buf(y)},
    };
    return kb_elementwise(dev, &desc);
}
