// expect: pass
// Uses fma, and lists the parameters in another order.
#include "kb.h"

kb_status saxpy(kb_device *dev, float a, kb_buffer *x, kb_buffer *y, int n)
{

    kb_elementwise_desc desc = {
        .parameters = "float *y, const float *x, float scale",
        .operation = "y[i] = fma(scale, x[i], y[i])",
        .count = n,
        .args = {kb_buf(y), kb_buf(x), kb_float(a)},
    };
    return kb_elementwise(dev, &desc);
}
