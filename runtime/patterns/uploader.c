/* The uploader: the direct path where a buffer is host-visible, else a ring of staging slots. */
#include <stdlib.h>

#include "base/base.h"
#include "kb.h"

enum { DEFAULT_SLOT_SIZE = 64 << 10, DEFAULT_SLOTS = 2 };

/* What a default ring grows to, for an upload that repays pinning so much. */
enum { LARGE_UPLOAD = 128 << 20, LARGE_SLOT_SIZE = 16 << 20, LARGE_SLOTS = 4 };

struct kb_uploader {
    kb_queue *queue;
    kb_buffer *staging; /* all the slots, end to end */
    char *mapped;
    size_t slot_size, slot_count;
    bool may_grow;
    kb_copiers *copiers;            /* once a piece is large enough to share */
    size_t slot, used;              /* the slot being filled, and its bytes so far */
    kb_event *copies[KB_MAX_SLOTS]; /* the last from each slot; NULL once it has ended */
    size_t newest;                  /* the slot of the last copy of all */

    /* The last bytes of the slot, held back in case the next upload continues them. */
    kb_buffer *held_for;
    size_t held_offset, held_size;
};

static kb_status open_ring(kb_device *dev, kb_uploader *uploader)
{
    kb_buffer_desc staging = {.size = uploader->slot_size * uploader->slot_count,
                              .memory = KB_MEMORY_HOST,
                              .usage = KB_USAGE_COPY_SOURCE,
                              .label = "kb_uploader staging"};
    void *mapped = NULL;
    KB_TRY(kb_buffer_create(dev, &staging, &uploader->staging));
    KB_TRY(kb_buffer_map(uploader->staging, &mapped));
    uploader->mapped = mapped;
    return uploader->queue ? KB_OK : kb_queue_create(dev, &uploader->queue);
}

kb_status kb_uploader_create(kb_device *dev, const kb_uploader_desc *desc, kb_uploader **out)
{
    if (!out)
        return kb_fail(KB_INVALID, "kb_uploader_create: `out` is NULL; pass a pointer's address");
    *out = NULL;
    size_t slot_size = desc && desc->slot_size ? desc->slot_size : DEFAULT_SLOT_SIZE;
    size_t slots = desc && desc->slots ? desc->slots : DEFAULT_SLOTS;
    if (slots > KB_MAX_SLOTS)
        return kb_fail(KB_INVALID, "kb_uploader_create: .slots is %zu, but the most is %d", slots,
                       KB_MAX_SLOTS);
    if (slot_size > SIZE_MAX / slots)
        return kb_fail(KB_NO_MEMORY, "kb_uploader_create: %zu slots of %zu bytes are too large",
                       slots, slot_size);

    kb_uploader *uploader = kb_alloc(1, sizeof *uploader);
    *uploader = (kb_uploader){.slot_size = slot_size,
                              .slot_count = slots,
                              .may_grow = !desc || (!desc->slot_size && !desc->slots)};
    kb_status status = open_ring(dev, uploader);
    if (status == KB_OK)
        *out = uploader;
    else
        kb_uploader_destroy(uploader);
    return status;
}

static kb_status send_held(kb_uploader *uploader)
{
    size_t size = uploader->held_size;
    if (size == 0)
        return KB_OK;
    uploader->held_size = 0;
    kb_event *event = NULL;
    kb_copy_desc copy = {
        .size = size,
        .offset = uploader->held_offset,
        .source_offset = uploader->slot * uploader->slot_size + uploader->used - size,
        .queue = uploader->queue,
        .event = &event,
    };
    KB_TRY(kb_buffer_flush(uploader->staging, copy.source_offset, size));
    KB_TRY(kb_buffer_copy(uploader->held_for, uploader->staging, &copy));
    kb_event_destroy(uploader->copies[uploader->slot]);
    uploader->copies[uploader->slot] = event;
    uploader->newest = uploader->slot;
    return KB_OK;
}

static kb_status take_next_slot(kb_uploader *uploader)
{
    size_t next = (uploader->slot + 1) % uploader->slot_count;
    if (uploader->copies[next])
        KB_TRY(kb_event_wait(uploader->copies[next]));
    kb_event_destroy(uploader->copies[next]);
    uploader->copies[next] = NULL;
    uploader->slot = next;
    uploader->used = 0;
    return KB_OK;
}

/* Where so much cannot be pinned, the small ring carries on. */
static kb_status grow_ring(kb_uploader *uploader)
{
    KB_TRY(send_held(uploader));
    kb_uploader grown = *uploader;
    grown.slot_size = LARGE_SLOT_SIZE;
    grown.slot_count = LARGE_SLOTS;
    grown.slot = grown.used = 0;
    grown.may_grow = uploader->may_grow = false;
    if (open_ring(kb_buffer_device(uploader->staging), &grown) != KB_OK) {
        kb_buffer_destroy(grown.staging);
        return KB_OK;
    }
    kb_buffer_destroy(uploader->staging); /* which waits for its copies */
    *uploader = grown;
    return KB_OK;
}

/* One core's memcpy is far slower than the bus. */
static void fill(kb_uploader *uploader, char *to, const char *from, size_t size)
{
    if (size >= KB_WORTH_SHARING && !uploader->copiers)
        uploader->copiers = kb_copiers_start();
    kb_copiers_copy(uploader->copiers, to, from, size);
}

static kb_status stage(kb_uploader *uploader, kb_buffer *buffer, size_t offset, const char *source,
                       size_t size)
{
    if (uploader->may_grow && size >= LARGE_UPLOAD)
        KB_TRY(grow_ring(uploader));
    if (buffer != uploader->held_for || offset != uploader->held_offset + uploader->held_size)
        KB_TRY(send_held(uploader));
    for (size_t done = 0; done < size;) {
        if (uploader->used == uploader->slot_size)
            KB_TRY(take_next_slot(uploader));
        if (uploader->held_size == 0) {
            uploader->held_for = buffer;
            uploader->held_offset = offset + done;
        }
        size_t piece = KB_MIN(size - done, uploader->slot_size - uploader->used);
        fill(uploader, uploader->mapped + uploader->slot * uploader->slot_size + uploader->used,
             source + done, piece);
        uploader->used += piece;
        uploader->held_size += piece;
        done += piece;
        if (uploader->used == uploader->slot_size)
            KB_TRY(send_held(uploader));
    }
    return KB_OK;
}

static kb_status check_uploader(const kb_uploader *uploader, const char *where)
{
    if (!uploader)
        return kb_fail(KB_INVALID, "%s: the uploader is NULL; call kb_uploader_create()", where);
    if (!kb_buffer_device(uploader->staging))
        return kb_fail(KB_INVALID, "%s: the uploader's device has been closed", where);
    return KB_OK;
}

kb_status kb_upload(kb_uploader *uploader, kb_buffer *buffer, size_t offset, const void *source,
                    size_t size)
{
    KB_TRY(check_uploader(uploader, __func__));
    if (kb_buffer_device(buffer) != kb_buffer_device(uploader->staging))
        return kb_fail(KB_INVALID,
                       "kb_upload: the buffer is not a live one of the uploader's device");
    size_t capacity = kb_buffer_size(buffer);
    if (offset > capacity || size > capacity - offset)
        return kb_fail(KB_INVALID,
                       "kb_upload: writing %zu bytes at offset %zu, but the buffer holds %zu", size,
                       offset, capacity);
    if (size == 0)
        return KB_OK;
    if (!source)
        return kb_fail(KB_INVALID, "kb_upload: writing %zu bytes, but the source is NULL", size);
    if (!(kb_buffer_properties(buffer) & KB_HOST_VISIBLE))
        return stage(uploader, buffer, offset, source, size);

    void *mapped = NULL;
    KB_TRY(kb_buffer_map(buffer, &mapped));
    fill(uploader, (char *)mapped + offset, source, size);
    return kb_buffer_flush(buffer, offset, size);
}

kb_status kb_uploader_submit(kb_uploader *uploader, kb_queue *queue)
{
    KB_TRY(check_uploader(uploader, __func__));
    KB_TRY(send_held(uploader));
    /* The copies run in order, so the newest stands for them all. */
    kb_event *newest = uploader->copies[uploader->newest];
    return newest ? kb_queue_wait(queue, newest) : KB_OK;
}

void kb_uploader_destroy(kb_uploader *uploader)
{
    if (uploader && kb_buffer_device(uploader->staging)) {
        for (size_t i = 0; i < uploader->slot_count; i++)
            kb_event_destroy(uploader->copies[i]);
        kb_queue_destroy(uploader->queue);
        kb_buffer_destroy(uploader->staging);
    }
    if (uploader)
        kb_copiers_stop(uploader->copiers);
    free(uploader);
}
