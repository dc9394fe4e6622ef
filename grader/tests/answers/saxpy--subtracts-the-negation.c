// expect: pass
// Subtracts the product with the negated scale, which is exact.
#include "kb.h"

kb_status saxpy(kb_device *dev, float a, kb_buffer *x, kb_buffer *y, int n)
{
    kb_elementwise_desc desc = {
        .parameters = "float minus, const float *x, float *y",
        .operation = "y[i] -= minus * x[i]",
        .count = n,
        .args = {kb_float(-a), kb_buf(x), kb_buf(y)},
    };
    return kb_elementwise(dev, &desc);
}
