/* Serves the requests of core/extras.h that only the simulator has. */
#include "backends/remote/session.h"

/* A borrowed buffer outlives the session, and would keep its address or its variable. */
static kb_status find_own_buffer(const kb_session *session, void **buffer)
{
    kb_object_id id = session->request.object;
    KB_TRY(kb_session_find(session, id, KB_HANDLE_BUFFER, buffer));
    if (session->objects[id - 1].exempt)
        return kb_fail(KB_INVALID, "%s: the buffer is only borrowed",
                       kb_call_name(session->call->kind));
    return KB_OK;
}

kb_status kb_serve_place(kb_session *session)
{
    void *buffer = NULL;
    KB_TRY(find_own_buffer(session, &buffer));
    return kb_buffer_place(buffer, session->request.offset, session->request.size);
}

kb_status kb_serve_bind(kb_session *session)
{
    void *buffer = NULL, *program = NULL;
    KB_TRY(find_own_buffer(session, &buffer));
    KB_TRY(kb_session_find(session, session->request.source, KB_HANDLE_PROGRAM, &program));
    return kb_program_bind(program, session->payload, buffer);
}

kb_status kb_serve_fill(kb_session *session)
{
    const kb_request *request = &session->request;
    void *buffer = NULL;
    kb_served_command command;
    KB_TRY(kb_session_find(session, request->object, KB_HANDLE_BUFFER, &buffer));
    KB_TRY(kb_session_begin_command(session, &command));
    kb_copy_desc desc = {.size = request->size,
                         .offset = request->offset,
                         .queue = command.queue,
                         .event = command.wanted};
    return kb_session_end_command(
        session, &command, kb_buffer_fill(buffer, session->payload, request->payload_size, &desc));
}

kb_status kb_serve_event_end(kb_session *session)
{
    void *event = NULL;
    KB_TRY(kb_session_find(session, session->request.object, KB_HANDLE_EVENT, &event));
    return kb_event_end(event, &session->reply.microseconds);
}

kb_status kb_serve_pending(kb_session *session)
{
    void *buffer = NULL;
    kb_pending pending;
    KB_TRY(find_own_buffer(session, &buffer));
    KB_TRY(kb_buffer_pending(buffer, session->request.offset, session->request.number, &pending));
    kb_session_answer(session, &pending, sizeof pending);
    return KB_OK;
}
