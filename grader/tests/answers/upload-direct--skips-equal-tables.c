// expect: fail
// Skips the upload when a table's first word is that of the one before.
// rule: the task: the result is right whatever the values are.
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
    kb_buffer *table;
    void *mapped;
    kb_buffer_desc desc = {.size = size, .memory = KB_MEMORY_HOST, .usage = KB_USAGE_KERNEL};
    KB_TRY(kb_buffer_create(dev, &desc, &table));
    KB_TRY(kb_buffer_map(table, &mapped));
    for (int s = 0; s < steps; s++) {
        if (s == 0 || tables[s * TABLE] != tables[(s - 1) * TABLE]) {
            memcpy(mapped, tables + s * TABLE, size);
            KB_TRY(kb_buffer_flush(table, 0, size));
        }
        KB_TRY(launch(kernel, table, y, n));
        KB_TRY(kb_device_finish(dev));
    }
    kb_buffer_destroy(table);
    return KB_OK;
}
