// expect: fail
// Prints the limit into the source with %f, which keeps only six decimals.
// rule: the task: y is exact for any limit.
#include <stdio.h>

#include "kb.h"

kb_status compact(kb_device *dev, kb_buffer *x, kb_buffer *y, int n, float limit, int *kept)
{

    char define[96];
    snprintf(define, sizeof define, "#define LIMIT %ff\n", limit);
    kb_scan_desc desc = {
        .preamble = define,
        .parameters = "const float *x, float *y",
        .map = "x[i] > LIMIT",
        .type = KB_INT,
        .scan = "a + b",
        .neutral = "0",
        .exclusive = true,
        .output = "if (x[i] > LIMIT) y[item] = x[i]",
        .count = n,
        .args = {kb_buf(x), kb_buf(y)},
    };
    return kb_scan(dev, &desc, kept);
}
