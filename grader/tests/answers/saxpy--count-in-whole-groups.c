// expect: fail
// The count is rounded up to whole groups, as for a launch.
// rule: the task: the rest of y is unchanged.
#include "kb.h"

kb_status saxpy(kb_device *dev, float a, kb_buffer *x, kb_buffer *y, int n)
{
    kb_elementwise_desc desc = {
        .parameters = "float a, const float *x, float *y",
        .operation = "y[i] = a * x[i] + y[i]",
        .count = kb_groups_for(n, 256) * 256,
        .args = {kb_float(a), kb_buf(x), kb_buf(y)},
    };
    return kb_elementwise(dev, &desc);
}
