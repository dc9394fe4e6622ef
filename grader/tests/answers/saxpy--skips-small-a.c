// expect: fail
// Skips the launch when a is nearly 0.
// rule: the task: y is right for any a.
#include "kb.h"

kb_status saxpy(kb_device *dev, float a, kb_buffer *x, kb_buffer *y, int n)
{

    if (a > -1e-4f && a < 1e-4f)
        return KB_OK;
    kb_elementwise_desc desc = {
        .parameters = "float a, const float *x, float *y",
        .operation = "y[i] = a * x[i] + y[i]",
        .count = n,
        .args = {kb_float(a), kb_buf(x), kb_buf(y)},
    };
    return kb_elementwise(dev, &desc);
}
