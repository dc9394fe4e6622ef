// expect: pass
// Scans inclusively, and takes each string's own room off again.
#include "kb.h"

kb_status scan_exclusive(kb_device *dev, kb_buffer *length, kb_buffer *start, int n, int64_t *total)
{

    kb_scan_desc desc = {
        .parameters = "const int *length, long *start",
        .map = "length[i] + 1",
        .type = KB_LONG,
        .scan = "a + b",
        .neutral = "0",
        .output = "start[i] = item - length[i] - 1",
        .count = n,
        .args = {kb_buf(length), kb_buf(start)},
    };
    return kb_scan(dev, &desc, total);
}
