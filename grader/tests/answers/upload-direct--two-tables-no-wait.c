// expect: fail
// Alternates two buffers and never waits, so the third store overtakes the first kernel.
// rule: the task: no flush or wait is missing.
#include <string.h>

#include "kb.h"

enum { TABLE = 16 }; /* words */

static kb_status launch(kb_kernel *kernel, kb_buffer *table, kb_buffer *y, int n)
{
    kb_launch_desc desc = {
        .groups = {kb_groups_for(n, 256)},
        .threads = {256},
        .args = {kb_buf(table), kb_buf(y), kb_int(n)},
    };
    return kb_launch(kernel, &desc);
}

kb_status upload_direct(kb_device *dev, kb_kernel *kernel, const unsigned *tables, int steps,
                        kb_buffer *y, int n)
{

    size_t size = TABLE * sizeof(unsigned);
    kb_buffer *table[2];
    void *mapped[2];
    kb_buffer_desc desc = {.size = size, .memory = KB_MEMORY_HOST, .usage = KB_USAGE_KERNEL};
    for (int b = 0; b < 2; b++) {
        KB_TRY(kb_buffer_create(dev, &desc, &table[b]));
        KB_TRY(kb_buffer_map(table[b], &mapped[b]));
    }
    for (int s = 0; s < steps; s++) {
        memcpy(mapped[s % 2], tables + s * TABLE, size);
        KB_TRY(kb_buffer_flush(table[s % 2], 0, size));
        KB_TRY(launch(kernel, table[s % 2], y, n));
    }
    KB_TRY(kb_device_finish(dev));
    kb_buffer_destroy(table[0]);
    kb_buffer_destroy(table[1]);
    return KB_OK;
}
