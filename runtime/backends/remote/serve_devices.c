/* Serves the requests about devices, queues and events, and those that destroy anything. */
#include <string.h>

#include "backends/remote/session.h"

kb_status kb_serve_list(kb_session *session)
{
    const kb_server_desc *desc = &session->desc;
    kb_session_answer(session, desc->devices, desc->device_count * sizeof *desc->devices);
    return KB_OK;
}

kb_status kb_serve_open(kb_session *session)
{
    const kb_server_desc *desc = &session->desc;
    kb_call *call = session->call;
    if (call->name[0])
        KB_TRY(kb_choose_device(desc->devices, desc->device_count, call->name, &call->index));
    KB_TRY(kb_session_admit(session));
    const kb_device_info *info = &desc->devices[call->index];
    kb_session_add(session, KB_HANDLE_DEVICE, (void *)info, false);
    kb_session_answer(session, info, sizeof *info);
    session->reply.language = desc->language;
    return KB_OK;
}

kb_status kb_serve_close(kb_session *session)
{
    session->call->object = session->request.device;
    kb_session_close(session, session->request.device);
    return KB_OK;
}

kb_status kb_serve_queue(kb_session *session)
{
    kb_queue *queue = NULL;
    KB_TRY(kb_session_admit(session));
    KB_TRY(kb_queue_create(session->desc.device, &queue));
    kb_session_add(session, KB_HANDLE_QUEUE, queue, false);
    return KB_OK;
}

kb_status kb_serve_finish(kb_session *session)
{
    void *queue = session->desc.device->own_queue;
    if (session->request.queue)
        KB_TRY(kb_session_find(session, session->request.queue, KB_HANDLE_QUEUE, &queue));
    kb_session_complete(session, session->request.queue, SIZE_MAX);
    return kb_queue_finish(queue);
}

kb_status kb_serve_wait(kb_session *session)
{
    kb_object_id id = session->request.object;
    void *event = NULL;
    KB_TRY(kb_session_find(session, id, KB_HANDLE_EVENT, &event));
    KB_TRY(kb_event_wait(event));
    kb_session_complete(session, kb_session_origin(session, id)->queue,
                        session->objects[id - 1].call);
    if (session->call->kind == KB_CALL_EVENT_TIME)
        KB_TRY(kb_event_microseconds(event, &session->call->microseconds));
    session->reply.microseconds = session->call->microseconds;
    return KB_OK;
}

kb_status kb_serve_queue_wait(kb_session *session)
{
    void *event = NULL;
    void *queue = NULL;
    KB_TRY(kb_session_find(session, session->request.object, KB_HANDLE_EVENT, &event));
    if (session->request.queue)
        KB_TRY(kb_session_find(session, session->request.queue, KB_HANDLE_QUEUE, &queue));
    return kb_queue_wait(queue, event);
}

kb_status kb_serve_mark(kb_session *session)
{
    kb_served_command command;
    KB_TRY(kb_session_begin_command(session, &command));
    kb_queue *queue = command.queue ? command.queue : session->desc.device->own_queue;
    return kb_session_end_command(session, &command, kb_queue_mark(queue, command.wanted));
}

kb_status kb_serve_destroy(kb_session *session)
{
    static const kb_handle_type types[KB_CALL_KINDS] = {
        [KB_CALL_QUEUE_DESTROY] = KB_HANDLE_QUEUE,
        [KB_CALL_EVENT_DESTROY] = KB_HANDLE_EVENT,
        [KB_CALL_BUFFER_DESTROY] = KB_HANDLE_BUFFER,
        [KB_CALL_PROGRAM_DESTROY] = KB_HANDLE_PROGRAM,
    };
    kb_object_id id = session->request.object;
    kb_handle_type type = types[session->call->kind];
    void *handle = NULL;
    KB_TRY(kb_session_find(session, id, type, &handle));
    memcpy(session->call->name, kb_session_origin(session, id)->name, sizeof session->call->name);
    kb_session_destroy(session, id);
    if (type == KB_HANDLE_QUEUE)
        kb_session_complete(session, id, SIZE_MAX);
    return KB_OK;
}

kb_status kb_serve_note(kb_session *session)
{
    uint32_t status = session->request.number;
    bool is_failure = status > KB_OK && status <= KB_DEVICE_ERROR;
    return kb_fail(is_failure ? (kb_status)status : KB_INVALID, "%.*s", KB_MAX_NOTE,
                   session->payload);
}
