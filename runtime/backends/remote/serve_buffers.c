/* Serves the requests that make buffers and move their bytes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backends/remote/session.h"
#include "base/base.h"
#include "core/core.h"

static kb_status fail_payload(const kb_session *session)
{
    return kb_fail(KB_INVALID, "%s: the request's size and its bytes disagree",
                   kb_call_name(session->call->kind));
}

kb_status kb_serve_buffer(kb_session *session)
{
    kb_call *call = session->call;
    call->flags = session->request.number;
    if (session->desc.pattern_of_label)
        snprintf(call->pattern, sizeof call->pattern, "%s",
                 session->desc.pattern_of_label(call->name));
    kb_buffer_desc desc = {.size = call->size,
                           .flags = call->flags,
                           .label = call->name[0] ? call->name : NULL,
                           .memory = session->request.memory,
                           .usage = session->request.usage};
    if (session->request.payload_size != 0 && session->request.payload_size != call->size)
        return fail_payload(session);
    if (session->request.payload_size != 0)
        desc.host = session->payload;
    /* The client's own memory is out of reach; its runtime keeps the two in step. */
    if ((desc.flags & KB_USE_HOST) && !(desc.flags & (KB_COPY_HOST | KB_ALLOC_HOST)))
        desc.flags ^= KB_USE_HOST | KB_COPY_HOST;
    if (!session->desc.has_sparse_buffers &&
        call->size > session->desc.max_memory - session->buffer_bytes)
        return kb_fail(KB_NO_MEMORY,
                       "a buffer of %zu bytes, beside the %zu in use, passes this run's limit of "
                       "%zu; check its .size, and destroy buffers that are no longer needed",
                       call->size, session->buffer_bytes, session->desc.max_memory);
    KB_TRY(kb_session_admit(session));

    kb_buffer *buffer = NULL;
    KB_TRY(kb_buffer_create(session->desc.device, &desc, &buffer));
    kb_session_add(session, KB_HANDLE_BUFFER, buffer, false);
    call->usage = buffer->usage;
    call->properties = buffer->properties;
    session->buffer_bytes += buffer->size;
    session->log->peak_bytes = KB_MAX(session->log->peak_bytes, session->buffer_bytes);
    return KB_OK;
}

kb_status kb_serve_borrow(kb_session *session)
{
    kb_call *call = session->call;
    call->index = session->request.number;
    if (call->index >= session->desc.lent_count || !session->desc.lent[call->index])
        return kb_fail(KB_NOT_FOUND, "kb_remote_borrow: the server lends no buffer %zu",
                       call->index);
    kb_buffer *buffer = session->desc.lent[call->index];
    call->size = buffer->size;
    call->flags = buffer->flags & (KB_READ_ONLY | KB_WRITE_ONLY | KB_ALLOC_HOST);
    call->properties = buffer->properties;
    memcpy(call->name, buffer->label, sizeof call->name);
    KB_TRY(kb_session_admit(session));

    kb_wire_buffer wire = {.size = call->size, .flags = call->flags};
    memcpy(wire.label, buffer->label, sizeof wire.label);
    kb_session_add(session, KB_HANDLE_BUFFER, buffer, true);
    kb_session_answer(session, &wire, sizeof wire);
    return KB_OK;
}

static kb_status find_buffer(kb_session *session, void **buffer)
{
    KB_TRY(kb_session_find(session, session->request.object, KB_HANDLE_BUFFER, buffer));
    const kb_call *origin = kb_session_origin(session, session->request.object);
    memcpy(session->call->name, origin->name, sizeof origin->name);
    memcpy(session->call->pattern, origin->pattern, sizeof origin->pattern);
    return KB_OK;
}

/* Makes session->payload the host side of the transfer. */
static kb_status stage(kb_session *session, const kb_buffer *buffer)
{
    const kb_call *call = session->call;
    if (call->kind == KB_CALL_WRITE)
        return session->request.payload_size == call->size ? KB_OK : fail_payload(session);
    if (call->size > buffer->size)
        return fail_payload(session);
    free(session->payload);
    bool fits = call->size <= session->desc.max_memory - session->staged_bytes;
    session->payload = fits ? calloc(call->size + 1, 1) : NULL;
    if (session->payload)
        return KB_OK;
    return kb_fail(KB_NO_MEMORY,
                   "reading %zu bytes passes this run's limit of %zu in unfinished copies; read "
                   "less at a time",
                   call->size, session->desc.max_memory);
}

static kb_status transfer_now(kb_session *session, kb_buffer *buffer)
{
    const kb_call *call = session->call;
    if (call->offset || call->queue)
        return kb_fail(KB_INVALID, "a blocking copy has no offset and no queue");
    bool is_write = call->kind == KB_CALL_WRITE,
         is_exchange = session->request.options & KB_EXCHANGE;
    KB_TRY(is_exchange ? kb_buffer_exchange(buffer, session->payload, call->size, is_write)
           : is_write  ? kb_buffer_write(buffer, session->payload, call->size)
                       : kb_buffer_read(buffer, session->payload, call->size));
    if (!is_write) {
        session->answer = session->payload;
        session->payload = NULL;
        session->reply.payload_size = call->size;
    }
    if (call->size > 0 && !is_exchange) /* an empty copy waits for nothing */
        kb_session_complete(session, 0, SIZE_MAX);
    return KB_OK;
}

static kb_status transfer_later(kb_session *session, kb_buffer *buffer,
                                const kb_served_command *command)
{
    const kb_call *call = session->call;
    kb_copy_desc desc = {.size = call->size,
                         .offset = call->offset,
                         .queue = command->queue,
                         .event = command->wanted};
    KB_TRY(call->kind == KB_CALL_WRITE ? kb_buffer_write_async(buffer, session->payload, &desc)
                                       : kb_buffer_read_async(buffer, session->payload, &desc));
    size_t index = session->log->call_count - 1;
    *KB_PUSH(session->staged, session->staged_count) =
        (kb_staged){.call = index, .device = session->request.device, .bytes = session->payload};
    session->payload = NULL;
    session->staged_bytes += call->size;
    session->reply.transfer = (uint32_t)index;
    return KB_OK;
}

kb_status kb_serve_transfer(kb_session *session)
{
    void *buffer = NULL;
    kb_served_command command;
    session->call->blocking = session->request.options & KB_BLOCKING;
    KB_TRY(find_buffer(session, &buffer));
    KB_TRY(stage(session, buffer));
    KB_TRY(kb_session_begin_command(session, &command));
    kb_status status = session->call->blocking ? transfer_now(session, buffer)
                                               : transfer_later(session, buffer, &command);
    return kb_session_end_command(session, &command, status);
}

kb_status kb_serve_copy(kb_session *session)
{
    const kb_request *request = &session->request;
    void *destination = NULL;
    void *source = NULL;
    kb_served_command command;
    KB_TRY(find_buffer(session, &destination));
    KB_TRY(kb_session_find(session, request->source, KB_HANDLE_BUFFER, &source));
    KB_TRY(kb_session_begin_command(session, &command));
    kb_copy_desc desc = {.size = request->size,
                         .offset = request->offset,
                         .source_offset = request->source_offset,
                         .queue = command.queue,
                         .event = command.wanted};
    return kb_session_end_command(session, &command, kb_buffer_copy(destination, source, &desc));
}

kb_status kb_serve_zero(kb_session *session)
{
    void *buffer = NULL;
    KB_TRY(find_buffer(session, &buffer));
    session->call->size = kb_buffer_size(buffer);
    KB_TRY(kb_session_admit(session));
    return kb_buffer_zero(buffer);
}

kb_status kb_serve_map(kb_session *session)
{
    const kb_call *call = session->call;
    void *buffer = NULL;
    void *mapped = NULL;
    KB_TRY(find_buffer(session, &buffer));
    KB_TRY(kb_buffer_map(buffer, &mapped));
    KB_TRY(kb_check_range(buffer, "mapping", call->offset, call->size));
    char *bytes = (char *)mapped + call->offset;
    if (call->kind == KB_CALL_INVALIDATE) {
        KB_TRY(kb_buffer_invalidate(buffer, call->offset, call->size));
        kb_session_answer(session, bytes, call->size);
        return KB_OK;
    }
    if (session->request.payload_size != call->size)
        return fail_payload(session);
    /* A store's bytes include some that the host left alone, and a real device may be using. */
    if (call->kind == KB_CALL_FLUSH || session->desc.device->backend == &kb_sim_backend)
        memcpy(bytes, session->payload, call->size);
    return call->kind == KB_CALL_FLUSH ? kb_buffer_flush(buffer, call->offset, call->size) : KB_OK;
}
