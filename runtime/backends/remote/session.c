#include "backends/remote/session.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"

static bool is_live(const kb_session *session, kb_object_id id, kb_handle_type type)
{
    if (id == 0 || id > session->object_count)
        return false;
    const kb_served *object = &session->objects[id - 1];
    return object->alive && object->type == type && object->device == session->request.device;
}

const kb_call *kb_session_origin(const kb_session *session, kb_object_id id)
{
    return &session->log->calls[session->objects[id - 1].call];
}

kb_status kb_session_find(const kb_session *session, kb_object_id id, kb_handle_type type,
                          void **handle)
{
    if (!is_live(session, id, type) ||
        (type == KB_HANDLE_KERNEL &&
         !is_live(session, kb_session_origin(session, id)->source, KB_HANDLE_PROGRAM)))
        return kb_fail(KB_INVALID, "%s: object %u is not a live one of the right type and device",
                       kb_call_name(session->call->kind), id);
    *handle = session->objects[id - 1].handle;
    return KB_OK;
}

kb_object_id kb_session_add(kb_session *session, kb_handle_type type, void *handle, bool exempt)
{
    kb_served *object = KB_PUSH(session->objects, session->object_count);
    kb_object_id id = (kb_object_id)session->object_count;
    *object = (kb_served){.type = type,
                          .alive = true,
                          .exempt = exempt,
                          .device = type == KB_HANDLE_DEVICE ? id : session->request.device,
                          .call = session->log->call_count - 1,
                          .handle = handle};
    session->alive_count += type != KB_HANDLE_KERNEL;
    if (type == KB_HANDLE_EVENT)
        session->reply.event = session->call->event = id;
    else
        session->reply.object = session->call->object = id;
    return id;
}

void kb_session_destroy(kb_session *session, kb_object_id id)
{
    kb_served *object = &session->objects[id - 1];
    object->alive = false;
    session->alive_count -= object->type != KB_HANDLE_KERNEL;
    if (object->type == KB_HANDLE_QUEUE) {
        kb_queue_destroy(object->handle);
    } else if (object->type == KB_HANDLE_EVENT) {
        kb_event_destroy(object->handle);
    } else if (object->type == KB_HANDLE_PROGRAM) {
        kb_program_destroy(object->handle);
    } else if (object->type == KB_HANDLE_BUFFER && !object->exempt) {
        session->buffer_bytes -= kb_buffer_size(object->handle);
        kb_buffer_destroy(object->handle);
    }
}

static void count_leftover(const kb_served *object, kb_leftovers *alive)
{
    alive->devices += object->type == KB_HANDLE_DEVICE;
    alive->queues += object->type == KB_HANDLE_QUEUE;
    alive->events += object->type == KB_HANDLE_EVENT;
    alive->programs += object->type == KB_HANDLE_PROGRAM;
    if (object->type == KB_HANDLE_BUFFER) {
        const kb_buffer *buffer = object->handle;
        if (alive->buffers++ == 0)
            memcpy(alive->first_buffer, buffer->label, sizeof alive->first_buffer);
        alive->buffer_bytes += buffer->size;
    }
}

void kb_session_close(kb_session *session, kb_object_id device)
{
    kb_device_finish(session->desc.device);
    for (size_t i = 0; i < session->staged_count; i++) {
        kb_staged *staged = &session->staged[i];
        if (!staged->done && (!device || staged->device == device)) {
            staged->done = true;
            session->log->unwaited_copies++;
        }
    }
    for (kb_object_id id = device ? device : 1; id <= session->object_count; id++) {
        const kb_served *object = &session->objects[id - 1];
        if (!object->alive || (device && object->device != device))
            continue;
        if (!object->exempt && id != device)
            count_leftover(object, &session->log->alive);
        kb_session_destroy(session, id);
    }
}

void kb_session_complete(kb_session *session, kb_object_id queue, size_t last)
{
    if (session->staged_count == 0)
        return;
    const kb_server_log *log = session->log;
    size_t *ended = kb_alloc(session->object_count + 1, sizeof *ended); /* calls, by queue */
    ended[queue] = KB_MIN(last, log->call_count - 1) + 1;
    for (size_t i = ended[queue]; i-- > session->staged[0].call;) {
        const kb_call *wait = &log->calls[i];
        if (wait->kind != KB_CALL_QUEUE_WAIT || wait->status != KB_OK || i >= ended[wait->queue])
            continue;
        const kb_served *event = &session->objects[wait->object - 1];
        size_t *awaited = &ended[log->calls[event->call].queue];
        if (event->device == session->request.device)
            *awaited = KB_MAX(*awaited, event->call + 1);
    }
    for (size_t i = 0; i < session->staged_count; i++) {
        kb_staged *staged = &session->staged[i];
        staged->done |= staged->device == session->request.device &&
                        staged->call < ended[log->calls[staged->call].queue];
    }
    free(ended);
}

kb_status kb_session_admit(const kb_session *session)
{
    const kb_server_desc *desc = &session->desc;
    if (session->alive_count + session->staged_count >= desc->max_objects)
        return kb_fail(KB_NO_MEMORY,
                       "%s: %zu buffers, events, queues, programs and unfinished copies exist, "
                       "which is the limit; destroy or wait for each one after its use",
                       kb_call_name(session->call->kind), desc->max_objects);
    return desc->admit ? desc->admit(desc->context, session->call) : KB_OK;
}

kb_status kb_session_begin_command(kb_session *session, kb_served_command *command)
{
    void *queue = NULL;
    if (session->request.queue)
        KB_TRY(kb_session_find(session, session->request.queue, KB_HANDLE_QUEUE, &queue));
    *command = (kb_served_command){.queue = queue};
    if (session->request.options & KB_WANTS_EVENT)
        command->wanted = &command->event;
    return kb_session_admit(session);
}

kb_status kb_session_end_command(kb_session *session, const kb_served_command *command,
                                 kb_status status)
{
    if (status == KB_OK && command->event)
        kb_session_add(session, KB_HANDLE_EVENT, command->event, false);
    else
        kb_event_destroy(command->event);
    return status;
}

void kb_session_answer(kb_session *session, const void *bytes, size_t size)
{
    free(session->answer);
    session->answer = memcpy(kb_alloc(size, 1), bytes, size);
    session->reply.payload_size = size;
}
