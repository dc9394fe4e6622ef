// expect: fail
// Returns early for no strings, without storing the total.
// rule: the task: the result is right for every size that it allows.
#include "kb.h"

kb_status scan_exclusive(kb_device *dev, kb_buffer *length, kb_buffer *start, int n, int64_t *total)
{

    if (n == 0)
        return KB_OK;
    kb_scan_desc desc = {
        .parameters = "const int *length, long *start",
        .map = "length[i] + 1",
        .type = KB_LONG,
        .scan = "a + b",
        .neutral = "0",
        .exclusive = true,
        .output = "start[i] = item",
        .count = n,
        .args = {kb_buf(length), kb_buf(start)},
    };
    return kb_scan(dev, &desc, total);
}
