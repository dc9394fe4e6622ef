// expect: fail
// Makes the sums in an int, and widens them too late.
// rule: the task: the file may be many gigabytes long.
#include "kb.h"

kb_status scan_exclusive(kb_device *dev, kb_buffer *length, kb_buffer *start, int n, int64_t *total)
{

    kb_scan_desc desc = {
        .parameters = "const int *length, long *start",
        .map = "length[i] + 1",
        .type = KB_INT,
        .scan = "a + b",
        .neutral = "0",
        .exclusive = true,
        .output = "start[i] = item",
        .count = n,
        .args = {kb_buf(length), kb_buf(start)},
    };
    int sum = 0;
    KB_TRY(kb_scan(dev, &desc, &sum));
    *total = sum;
    return KB_OK;
}
