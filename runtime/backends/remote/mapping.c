#include "backends/remote/mapping.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"

enum { PAGE = 4096 };

/* The mirror as the server knows it. */
static char *known(const kb_buffer *buffer)
{
    return buffer->mapped_impl;
}

kb_status kb_remote_map(kb_buffer *buffer, const void *host)
{
    buffer->mapped = malloc(buffer->size);
    buffer->mapped_impl = malloc(buffer->size);
    if (!buffer->mapped || !buffer->mapped_impl)
        return kb_fail(KB_NO_MEMORY, "this machine has no memory to map %zu bytes", buffer->size);
    if (host)
        memcpy(known(buffer), host, buffer->size);
    else
        kb_fill_bytes(&(kb_fill){.kind = KB_FILL_POISON, .element = KB_U32}, 0, buffer->size,
                      known(buffer));
    memcpy(buffer->mapped, known(buffer), buffer->size);
    return KB_OK;
}

void kb_remote_unmap(kb_buffer *buffer)
{
    free(buffer->mapped);
    free(buffer->mapped_impl);
}

static kb_exchange about(const kb_buffer *buffer, kb_call_kind kind, size_t offset, size_t size)
{
    return (kb_exchange){.request = {.kind = kind,
                                     .object = (kb_object_id)(uintptr_t)buffer->impl,
                                     .size = size,
                                     .offset = offset}};
}

static kb_status send_bytes(const kb_buffer *buffer, kb_call_kind kind, size_t offset, size_t size)
{
    kb_exchange exchange = about(buffer, kind, offset, size);
    exchange.request.payload_size = size;
    exchange.payload = memcpy(known(buffer) + offset, buffer->mapped + offset, size);
    return kb_remote_call(buffer->device, &exchange);
}

kb_status kb_remote_flush(kb_buffer *buffer, size_t offset, size_t size)
{
    return send_bytes(buffer, KB_CALL_FLUSH, offset, size);
}

kb_status kb_remote_invalidate(kb_buffer *buffer, size_t offset, size_t size)
{
    kb_exchange exchange = about(buffer, KB_CALL_INVALIDATE, offset, size);
    exchange.into = known(buffer) + offset;
    exchange.into_size = size;
    KB_TRY(kb_remote_call(buffer->device, &exchange));
    memcpy(buffer->mapped + offset, exchange.into, size);
    return KB_OK;
}

static kb_status send_stores(const kb_buffer *buffer)
{
    size_t start = buffer->size, end = 0;
    for (size_t at = 0; at < buffer->size; at += PAGE) {
        size_t size = KB_MIN(buffer->size - at, PAGE);
        if (memcmp(buffer->mapped + at, known(buffer) + at, size) != 0) {
            start = KB_MIN(start, at);
            end = at + size;
        }
    }
    return start < end ? send_bytes(buffer, KB_CALL_STORE, start, end - start) : KB_OK;
}

kb_status kb_remote_send_stores(const kb_device *dev)
{
    for (const kb_buffer *buffer = dev->buffers; buffer; buffer = buffer->next)
        if (buffer->mapped)
            KB_TRY(send_stores(buffer));
    return KB_OK;
}
