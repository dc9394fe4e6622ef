/* Buffers on the simulator, and the maps of those that are host-visible. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "sim/queues/queues.h"

enum { CACHE_LINE = 64 };

static kb_status create_map(kb_buffer *buffer)
{
    sim_buffer *own = buffer->impl;
    buffer->mapped = malloc(buffer->size);
    own->agreed = malloc(buffer->size);
    if (!buffer->mapped || !own->agreed)
        return kb_fail(KB_NO_MEMORY, "this machine has no room to map %zu bytes", buffer->size);
    sim_memory_read(&own->memory, 0, own->agreed, buffer->size);
    memcpy(buffer->mapped, own->agreed, buffer->size);
    return KB_OK;
}

static void copy_initial_contents(kb_buffer *buffer, const void *host)
{
    const kb_device *dev = buffer->device;
    sim_memory_write(buffer->impl, 0, host, buffer->size);
    sim_occupy(dev, KB_LANE_HOST, 0, sim_host_copy_microseconds(buffer->size));
    if (!(buffer->properties & KB_DEVICE_LOCAL) || dev->info.shares_host_memory)
        return;
    double upload = kb_cost_transfer(KB_COST_TO_DEVICE, buffer->size, true);
    sim_occupy(dev, KB_LANE_HOST, sim_occupy(dev, KB_LANE_UPLOAD, 0, upload), 0);
}

kb_status sim_buffer_create(kb_buffer *buffer, const void *host)
{
    sim_buffer *own = buffer->impl = kb_alloc(1, sizeof *own);
    kb_status status = sim_memory_create(&own->memory, buffer->size,
                                         buffer->flags & KB_USE_HOST ? (void *)host : NULL);
    own->memory.serial = ++sim_schedule_of(buffer->device)->serial;
    if (status == KB_OK && (buffer->flags & KB_COPY_HOST))
        copy_initial_contents(buffer, host);
    if (status == KB_OK && (buffer->properties & KB_HOST_VISIBLE))
        status = create_map(buffer);
    if (status != KB_OK)
        sim_buffer_destroy(buffer);
    return status;
}

void sim_buffer_destroy(kb_buffer *buffer)
{
    sim_buffer *own = buffer->impl;
    sim_memory_destroy(&own->memory);
    free(buffer->mapped);
    free(own->agreed);
    free(own);
}

/* What the host has stored is known only by what has changed. */
static size_t changed_bytes(const char *now, const char *before, size_t size)
{
    size_t changed = 0;
    for (size_t at = 0; at < size; at += CACHE_LINE) {
        size_t line = KB_MIN(size - at, CACHE_LINE);
        changed += memcmp(now + at, before + at, line) != 0 ? line : 0;
    }
    return changed;
}

kb_status sim_flush(kb_buffer *buffer, size_t offset, size_t size)
{
    sim_buffer *own = buffer->impl;
    const char *stored = buffer->mapped + offset;
    KB_TRY(sim_check_flush(buffer, (kb_sim_range){offset, offset + size}));
    size_t changed = changed_bytes(stored, own->agreed + offset, size);
    sim_occupy(buffer->device, KB_LANE_HOST, 0, sim_host_copy_microseconds(changed));
    memcpy(own->agreed + offset, stored, size);
    sim_memory_write(&own->memory, offset, stored, size);
    return KB_OK;
}

kb_status sim_invalidate(kb_buffer *buffer, size_t offset, size_t size)
{
    sim_buffer *own = buffer->impl;
    KB_TRY(sim_check_invalidate(buffer, (kb_sim_range){offset, offset + size}));
    sim_occupy(buffer->device, KB_LANE_HOST, 0, sim_host_copy_microseconds(size));
    sim_memory_read(&own->memory, offset, own->agreed + offset, size);
    memcpy(buffer->mapped + offset, own->agreed + offset, size);
    return KB_OK;
}

kb_status sim_exchange(kb_buffer *buffer, void *host, size_t size, bool is_upload)
{
    if (is_upload) {
        sim_memory_write(buffer->impl, 0, host, size);
        return KB_OK;
    }
    sim_memory_read(buffer->impl, 0, host, size);
    return sim_check_output(buffer, (kb_sim_range){0, size}, host);
}

kb_status sim_find_pending(kb_buffer *buffer, size_t offset, bool is_store, kb_pending *out)
{
    kb_sim_range read, written;
    kb_sim_user user;
    kb_sim_pending_spans(buffer, &read, &written);
    *out = (kb_pending){{read.start, read.end}, {written.start, written.end}};
    if (offset < buffer->size && kb_sim_find_user(buffer, offset, is_store, &user)) {
        memcpy(out->user, user.name, sizeof out->user);
        memcpy(out->site.file, user.file, sizeof out->site.file);
        out->site.line = user.line;
        out->user_writes = user.writes;
    }
    return KB_OK;
}
