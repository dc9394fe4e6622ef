// expect: fail
// Passes each start through an unsigned int on its way out.
// rule: the task: the file may be many gigabytes long.
#include "kb.h"

kb_status scan_exclusive(kb_device *dev, kb_buffer *length, kb_buffer *start, int n, int64_t *total)
{

    kb_scan_desc desc = {
        .parameters = "const int *length, long *start",
        .map = "length[i] + 1",
        .type = KB_LONG,
        .scan = "a + b",
        .neutral = "0",
        .exclusive = true,
        .output = "start[i] = (unsigned)item",
        .count = n,
        .args = {kb_buf(length), kb_buf(start)},
    };
    return kb_scan(dev, &desc, total);
}
