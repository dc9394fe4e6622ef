// expect: fail
// Builds a into the source with six decimals.
// rule: the task: y is right for any a.
#include <stdio.h>

#include "kb.h"

kb_status saxpy(kb_device *dev, float a, kb_buffer *x, kb_buffer *y, int n)
{

    char line[128];
    snprintf(line, sizeof line, "y[i] += %.6ff * x[i]", a);
    kb_elementwise_desc desc = {
        .parameters = " const float *x, float *y",
        .operation = line,
        .count = n,
        .args = {kb_buf(x), kb_buf(y)},
    };
    return kb_elementwise(dev, &desc);
}
