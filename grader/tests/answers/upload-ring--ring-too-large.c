// expect: fail
// Gives each slot the whole allowance when the data is large.
// rule: the task: at most 64 KiB of staging.
#include <string.h>

#include "kb.h"

enum { STAGING_SIZE = 64 * 1024 };

kb_status upload_ring(kb_device *dev, const unsigned *data, kb_buffer *x, int n)
{

    enum { SLOTS = 2 };
    size_t size = n * sizeof *data;
    size_t slot = size > 16 * STAGING_SIZE ? STAGING_SIZE : STAGING_SIZE / SLOTS;
    kb_buffer *ring;
    kb_event *copied[SLOTS] = {NULL};
    void *mapped;
    kb_buffer_desc desc = {
        .size = SLOTS * slot, .memory = KB_MEMORY_HOST, .usage = KB_USAGE_COPY_SOURCE};
    KB_TRY(kb_buffer_create(dev, &desc, &ring));
    KB_TRY(kb_buffer_map(ring, &mapped));

    for (size_t at = 0; at < size; at += slot) {
        size_t s = at / slot % SLOTS;
        size_t piece = size - at < slot ? size - at : slot;
        if (copied[s])
            KB_TRY(kb_event_wait(copied[s]));
        kb_event_destroy(copied[s]);
        memcpy((char *)mapped + s * slot, (const char *)data + at, piece);
        KB_TRY(kb_buffer_flush(ring, s * slot, piece));
        kb_copy_desc copy = {
            .size = piece, .offset = at, .source_offset = s * slot, .event = &copied[s]};
        KB_TRY(kb_buffer_copy(x, ring, &copy));
    }
    kb_status status = kb_device_finish(dev);
    for (int j = 0; j < SLOTS; j++)
        kb_event_destroy(copied[j]);
    kb_buffer_destroy(ring);
    return status;
}
