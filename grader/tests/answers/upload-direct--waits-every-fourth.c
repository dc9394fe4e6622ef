// expect: fail
// There are three tables, but a wait only at every fourth step.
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
    kb_buffer *table[3];
    void *mapped[3];
    size_t size = TABLE * sizeof *tables;
    kb_buffer_desc desc = {.size = size, .memory = KB_MEMORY_HOST, .usage = KB_USAGE_KERNEL};
    for (int i = 0; i < 3; i++) {
        KB_TRY(kb_buffer_create(dev, &desc, &table[i]));
        KB_TRY(kb_buffer_map(table[i], &mapped[i]));
    }
    for (int step = 0; step < steps; step++) {
        int slot = step % 3;
        if (step % 4 == 0)
            KB_TRY(kb_device_finish(dev));
        memcpy(mapped[slot], tables + step * TABLE, size);
        KB_TRY(kb_buffer_flush(table[slot], 0, size));
        KB_TRY(launch(kernel, table[slot], y, n));
    }
    KB_TRY(kb_device_finish(dev));
    for (int i = 0; i < 3; i++)
        kb_buffer_destroy(table[i]);
    return KB_OK;
}
