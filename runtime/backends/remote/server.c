/* The server's loop: receive a request, log it, serve it, reply. */
#include "backends/remote/remote.h"

#include <stdlib.h>
#include <string.h>

#include "backends/remote/session.h"
#include "base/base.h"

static const struct {
    const char *name;
    kb_serve *serve;
    bool needs_no_device;
} kinds[KB_CALL_KINDS] = {
    [KB_CALL_DEVICE_LIST] = {"kb_device_list", kb_serve_list, true},
    [KB_CALL_DEVICE_OPEN] = {"kb_device_open", kb_serve_open, true},
    [KB_CALL_DEVICE_CLOSE] = {"kb_device_close", kb_serve_close, false},
    [KB_CALL_QUEUE_CREATE] = {"kb_queue_create", kb_serve_queue, false},
    [KB_CALL_QUEUE_FINISH] = {"kb_queue_finish", kb_serve_finish, false},
    [KB_CALL_QUEUE_DESTROY] = {"kb_queue_destroy", kb_serve_destroy, false},
    [KB_CALL_EVENT_WAIT] = {"kb_event_wait", kb_serve_wait, false},
    [KB_CALL_EVENT_TIME] = {"kb_event_microseconds", kb_serve_wait, false},
    [KB_CALL_EVENT_DESTROY] = {"kb_event_destroy", kb_serve_destroy, false},
    [KB_CALL_BUFFER_CREATE] = {"kb_buffer_create", kb_serve_buffer, false},
    [KB_CALL_BUFFER_BORROW] = {"kb_remote_borrow", kb_serve_borrow, false},
    [KB_CALL_BUFFER_DESTROY] = {"kb_buffer_destroy", kb_serve_destroy, false},
    [KB_CALL_WRITE] = {"kb_buffer_write", kb_serve_transfer, false},
    [KB_CALL_READ] = {"kb_buffer_read", kb_serve_transfer, false},
    [KB_CALL_COPY] = {"kb_buffer_copy", kb_serve_copy, false},
    [KB_CALL_ZERO] = {"kb_buffer_zero", kb_serve_zero, false},
    [KB_CALL_PROGRAM_BUILD] = {"kb_program_build", kb_serve_build, false},
    [KB_CALL_PROGRAM_DESTROY] = {"kb_program_destroy", kb_serve_destroy, false},
    [KB_CALL_KERNEL_FIND] = {"kb_program_kernel", kb_serve_find, false},
    [KB_CALL_LAUNCH] = {"kb_launch", kb_serve_launch, false},
    [KB_CALL_QUEUE_WAIT] = {"kb_queue_wait", kb_serve_queue_wait, false},
    [KB_CALL_QUEUE_MARK] = {"kb_queue_mark", kb_serve_mark, false},
    [KB_CALL_FLUSH] = {"kb_buffer_flush", kb_serve_map, false},
    [KB_CALL_INVALIDATE] = {"kb_buffer_invalidate", kb_serve_map, false},
    [KB_CALL_STORE] = {"a store to mapped memory", kb_serve_map, false},
    [KB_CALL_PLACE] = {"kb_buffer_place", kb_serve_place, false},
    [KB_CALL_BIND] = {"kb_program_bind", kb_serve_bind, false},
    [KB_CALL_FILL] = {"kb_buffer_fill", kb_serve_fill, false},
    [KB_CALL_EVENT_END] = {"kb_event_end", kb_serve_event_end, false},
    [KB_CALL_PENDING] = {"kb_buffer_pending", kb_serve_pending, false},
    [KB_CALL_REFUSED] = {"a refused call", kb_serve_note, true},
    [KB_CALL_SOURCE_CHANGED] = {"kb_buffer_write_async", kb_serve_note, true},
};

const char *kb_call_name(kb_call_kind kind)
{
    return (size_t)kind < KB_CALL_KINDS ? kinds[kind].name : "an unknown call";
}

static bool carries_contents(const kb_request *request)
{
    return request->kind == KB_CALL_BUFFER_CREATE || request->kind == KB_CALL_WRITE ||
           request->kind == KB_CALL_FLUSH || request->kind == KB_CALL_STORE;
}

static kb_status check_request(const kb_session *session)
{
    const kb_request *request = &session->request;
    if (request->protocol != KB_PROTOCOL || request->kind > KB_REQUEST_GOODBYE ||
        (!carries_contents(request) && request->payload_size > KB_MAX_SMALL_PAYLOAD))
        return kb_fail(KB_INVALID, "the host program sent something that is not a runtime call");
    if (request->kind != KB_REQUEST_GOODBYE && session->log->call_count >= session->desc.max_calls)
        return kb_fail(KB_TIMEOUT, "the host program made more than %zu runtime calls",
                       session->desc.max_calls);
    return KB_OK;
}

/* Contents that do not fit are discarded, leaving the payload NULL. */
static bool receive_payload(kb_session *session)
{
    size_t size = session->request.payload_size;
    if (!carries_contents(&session->request) ||
        size <= session->desc.max_memory - session->staged_bytes)
        session->payload = calloc(size + 1, 1);
    return kb_receive(session->desc.socket, session->payload, size);
}

static kb_status dispatch(kb_session *session)
{
    const kb_request *request = &session->request;
    if (!session->payload)
        return kb_fail(KB_NO_MEMORY,
                       "%s: copying %zu bytes passes this run's limit of %zu in unfinished copies; "
                       "copy less at a time",
                       kinds[request->kind].name, (size_t)request->payload_size,
                       session->desc.max_memory);
    if (kinds[request->kind].needs_no_device)
        return kinds[request->kind].serve(session);

    /* The core validates against the device's description, so the opened one stands in. */
    void *opened = NULL;
    KB_TRY(kb_session_find(session, request->device, KB_HANDLE_DEVICE, &opened));
    kb_device *dev = session->desc.device;
    kb_device_info real = dev->info;
    dev->info = *(const kb_device_info *)opened;
    dev->info.capability_major = real.capability_major; /* kernels are built for what runs them */
    dev->info.capability_minor = real.capability_minor;
    kb_status status = kinds[request->kind].serve(session);
    dev->info = real;
    return status;
}

static void serve(kb_session *session)
{
    const kb_request *request = &session->request;
    kb_call *call = session->call = KB_PUSH(session->log->calls, session->log->call_count);
    *call = (kb_call){.kind = (kb_call_kind)request->kind,
                      .object = request->object,
                      .source = request->source,
                      .queue = request->queue,
                      .size = request->size,
                      .offset = request->offset};
    memcpy(call->name, request->name, strnlen(request->name, sizeof call->name - 1));
    session->reply = (kb_reply){0};
    kb_site site = request->site;
    site.file[sizeof site.file - 1] = '\0';
    memcpy(call->file, site.file, sizeof call->file);
    call->line = site.line;
    kb_site_enter(site.file, site.line);
    kb_last_finding()->kind = KB_FINDING_NONE;
    session->reply.status = call->status = kb_site_leave(dispatch(session));
    if (call->status != KB_OK) {
        session->reply.has_finding = kb_last_finding()->kind != KB_FINDING_NONE;
        call->message = kb_strdup(kb_last_error());
        kb_session_answer(session, call->message, strlen(call->message));
    }
}

static void show_read(const kb_session *session, const kb_call *call, const void *bytes)
{
    if (session->desc.on_read && call->kind == KB_CALL_READ && call->status == KB_OK)
        session->desc.on_read(session->desc.context, call, bytes);
}

/* Frees the transfers that are done, first sending them while `sending` and the client listens. */
static bool release_done(kb_session *session, bool sending)
{
    size_t kept = 0;
    for (size_t i = 0; i < session->staged_count; i++) {
        kb_staged staged = session->staged[i];
        if (!staged.done) {
            session->staged[kept++] = staged;
            continue;
        }
        const kb_call *call = &session->log->calls[staged.call];
        kb_completion done = {staged.call, call->kind == KB_CALL_READ ? call->size : 0};
        if (sending)
            show_read(session, call, staged.bytes);
        sending = sending && kb_send(session->desc.socket, &done, sizeof done) &&
                  kb_send(session->desc.socket, staged.bytes, done.size);
        session->staged_bytes -= call->size;
        free(staged.bytes);
    }
    session->staged_count = kept;
    return sending;
}

static bool send_reply(kb_session *session)
{
    kb_reply *reply = &session->reply;
    for (size_t i = 0; i < session->staged_count; i++)
        reply->completion_count += session->staged[i].done;
    if (session->call->blocking)
        show_read(session, session->call, session->answer);
    return release_done(session,
                        kb_send(session->desc.socket, reply, sizeof *reply) &&
                            kb_send(session->desc.socket, session->answer, reply->payload_size) &&
                            (!reply->has_finding ||
                             kb_send(session->desc.socket, kb_last_finding(), sizeof(kb_finding))));
}

static kb_status serve_all(kb_session *session)
{
    bool connected = true;
    while (connected &&
           kb_receive(session->desc.socket, &session->request, sizeof session->request)) {
        KB_TRY(check_request(session));
        session->log->said_goodbye = session->request.kind == KB_REQUEST_GOODBYE;
        connected = !session->log->said_goodbye && receive_payload(session);
        if (connected) {
            serve(session);
            connected = send_reply(session);
        }
        free(session->payload);
        free(session->answer);
        session->payload = session->answer = NULL;
    }
    return KB_OK;
}

static size_t or_default(size_t value, size_t fallback)
{
    return value ? value : fallback;
}

kb_status kb_server_run(const kb_server_desc *desc, kb_server_log *log)
{
    *log = (kb_server_log){0};
    KB_TRY(kb_handle_check(KB_HANDLE_DEVICE, desc->device, __func__));
    const kb_device_info real = desc->device->info;
    kb_session session = {.desc = *desc, .log = log};
    if (desc->device_count == 0) {
        session.desc.devices = &real;
        session.desc.device_count = 1;
    }
    if (!desc->language)
        session.desc.language = kb_device_language(desc->device);
    session.desc.max_memory = KB_MIN(or_default(desc->max_memory, (size_t)1 << 30), PTRDIFF_MAX);
    session.desc.max_calls = KB_MIN(or_default(desc->max_calls, 100000), INT32_MAX);
    session.desc.max_objects = or_default(desc->max_objects, 4096);
    session.desc.max_builds = or_default(desc->max_builds, 256);

    kb_status status = serve_all(&session);
    char *message = kb_strdup(kb_last_error());
    kb_session_close(&session, 0);
    release_done(&session, false);
    free(session.staged);
    free(session.objects);
    if (status != KB_OK)
        kb_fail(status, "%s", message);
    free(message);
    return status;
}
