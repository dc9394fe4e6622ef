// expect: fail
// Takes the length from the buffer, which may be longer than n.
// rule: the task: the rest of y is unchanged.
#include "kb.h"

kb_status saxpy(kb_device *dev, float a, kb_buffer *x, kb_buffer *y, int n)
{

    kb_elementwise_desc desc = {
        .parameters = "float a, const float *x, float *y",
        .operation = "y[i] = a * x[i] + y[i]",
        .count = n ? kb_buffer_size(y) / sizeof(float) : 0,
        .args = {kb_float(a), kb_buf(x), kb_buf(y)},
    };
    return kb_elementwise(dev, &desc);
}
