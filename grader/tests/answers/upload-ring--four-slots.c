// expect: pass
// Uses four slots, and waits by asking for the copy's time.
#include <string.h>

#include "kb.h"

enum { STAGING_SIZE = 64 * 1024 };

kb_status upload_ring(kb_device *dev, const unsigned *data, kb_buffer *x, int n)
{

    enum { SLOTS = 4, SLOT = STAGING_SIZE / SLOTS };
    size_t size = n * sizeof *data;
    kb_buffer *ring;
    kb_event *copied[SLOTS] = {NULL};
    void *mapped;
    kb_buffer_desc desc = {
        .size = STAGING_SIZE, .memory = KB_MEMORY_HOST, .usage = KB_USAGE_COPY_SOURCE};
    KB_TRY(kb_buffer_create(dev, &desc, &ring));
    KB_TRY(kb_buffer_map(ring, &mapped));

    for (size_t at = 0; at < size; at += SLOT) {
        size_t s = at / SLOT % SLOTS;
        size_t piece = size - at < SLOT ? size - at : SLOT;
        double us;
        if (copied[s])
            KB_TRY(kb_event_microseconds(copied[s], &us));
        kb_event_destroy(copied[s]);
        memcpy((char *)mapped + s * SLOT, (const char *)data + at, piece);
        KB_TRY(kb_buffer_flush(ring, s * SLOT, piece));
        kb_copy_desc copy = {
            .size = piece, .offset = at, .source_offset = s * SLOT, .event = &copied[s]};
        KB_TRY(kb_buffer_copy(x, ring, &copy));
    }
    kb_status status = kb_device_finish(dev);
    for (int j = 0; j < SLOTS; j++)
        kb_event_destroy(copied[j]);
    kb_buffer_destroy(ring);
    return status;
}
