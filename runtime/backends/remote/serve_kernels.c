/* Serves the requests that build, find and launch kernels. */
#include <stdio.h>
#include <string.h>

#include "backends/remote/session.h"
#include "base/base.h"

/* The payload's next string, or NULL at its end. */
static const char *next_string(const kb_session *session, size_t *at)
{
    if (*at >= session->request.payload_size)
        return NULL;
    const char *string = session->payload + *at;
    *at += strlen(string) + 1;
    return string;
}

static kb_status decode_build(kb_session *session, kb_program_desc *program)
{
    size_t at = 0;
    const char *name = next_string(session, &at);
    const char *source = next_string(session, &at);
    for (size_t i = 0; i < KB_MAX_DEFINES; i++)
        program->defines[i] = next_string(session, &at);
    if (!source || next_string(session, &at))
        return kb_fail(KB_INVALID, "kb_program_build: the request is malformed");

    const kb_server_desc *desc = &session->desc;
    kb_call *call = session->call;
    snprintf(call->name, sizeof call->name, "%s", name);
    call->from_source = *source;
    if (call->from_source) {
        program->path = name;
        program->source = source;
        program->language = (kb_language)session->request.number;
        call->size = strlen(source);
        /* A define could turn any source into another. */
        if (desc->pattern_of_source && !program->defines[0])
            snprintf(call->pattern, sizeof call->pattern, "%s",
                     desc->pattern_of_source(source, program->language));
        return KB_OK;
    }
    if (!desc->resolve)
        return kb_fail(KB_NOT_FOUND, "cannot read %.200s: the remote device offers no files", name);
    return desc->resolve(desc->context, name, program);
}

kb_status kb_serve_build(kb_session *session)
{
    kb_program_desc desc = {0};
    KB_TRY(decode_build(session, &desc));
    KB_TRY(kb_session_admit(session));
    if (session->build_count++ >= session->desc.max_builds)
        return kb_fail(KB_NO_MEMORY,
                       "kb_program_build: this run's limit of %zu builds is used up; build each "
                       "program once, outside any loop",
                       session->desc.max_builds);
    kb_program *program = NULL;
    KB_TRY(kb_program_build(session->desc.device, &desc, &program));
    kb_session_add(session, KB_HANDLE_PROGRAM, program, session->request.options & KB_LOADED);
    kb_text answer = {0};
    kb_text_append(&answer, kb_program_log(program), strlen(kb_program_log(program)) + 1);
    kb_text_printf(&answer, "%s", program->kernel_names ? program->kernel_names : "");
    kb_session_answer(session, answer.data, answer.length);
    kb_text_free(&answer);
    session->reply.language = program->language;
    return KB_OK;
}

/* A kernel has its program's provenance, and a launch its kernel's. */
static void inherit(kb_call *call, const kb_call *origin)
{
    call->from_source = origin->from_source;
    memcpy(call->pattern, origin->pattern, sizeof call->pattern);
}

kb_status kb_serve_find(kb_session *session)
{
    void *program = NULL;
    kb_kernel *kernel = NULL;
    snprintf(session->call->name, sizeof session->call->name, "%s", session->payload);
    KB_TRY(kb_session_find(session, session->request.source, KB_HANDLE_PROGRAM, &program));
    inherit(session->call, kb_session_origin(session, session->request.source));
    KB_TRY(kb_program_kernel(program, session->payload, &kernel));

    kb_wire_kernel wire = {.param_count = kernel->param_count,
                           .local_memory = kernel->local_memory,
                           .max_group_threads = kernel->max_group_threads};
    for (int i = 0; i < 3; i++)
        wire.required_threads[i] = kernel->required_threads[i];
    memcpy(wire.params, kernel->params, sizeof wire.params);
    kb_session_add(session, KB_HANDLE_KERNEL, kernel, true);
    kb_session_answer(session, &wire, sizeof wire);
    return KB_OK;
}

/* The client's own kernel takes the pattern of a buffer, preferring "inout" to any other. */
static void note_buffer(kb_call *launch, const kb_call *kernel, const kb_call *buffer)
{
    if (!kernel->pattern[0] && (!launch->pattern[0] || strcmp(buffer->pattern, "inout") == 0))
        memcpy(launch->pattern, buffer->pattern, sizeof launch->pattern);
}

static kb_status decode_arguments(kb_session *session, const kb_wire_launch *wire, kb_arg *args)
{
    size_t at = sizeof *wire;
    for (size_t i = 0; i < KB_MAX_ARGS; i++) {
        uint64_t value = wire->args[i].value;
        size_t size = wire->args[i].size;
        if (wire->args[i].kind > KB_ARG_BYTES && wire->args[i].kind != KB_ARG_ADDRESS)
            return kb_fail(KB_INVALID, "kb_launch: argument %zu is malformed", i);
        args[i] = (kb_arg){(kb_arg_kind)wire->args[i].kind, size, {.i64 = (int64_t)value}};
        if (args[i].kind == KB_ARG_BUFFER && value != 0) {
            void *buffer = NULL;
            session->call->buffers[i] = (kb_object_id)value;
            KB_TRY(kb_session_find(session, (kb_object_id)value, KB_HANDLE_BUFFER, &buffer));
            args[i] = kb_buf(buffer);
            note_buffer(session->call, kb_session_origin(session, session->request.object),
                        kb_session_origin(session, (kb_object_id)value));
        } else if (args[i].kind == KB_ARG_BYTES) {
            if (size > session->request.payload_size - at)
                return kb_fail(KB_INVALID, "kb_launch: argument %zu is cut short", i);
            args[i] = kb_bytes(session->payload + at, size);
            at += size;
        } else if (args[i].kind == KB_ARG_LOCAL) {
            session->call->local_memory += size;
        }
    }
    return KB_OK;
}

static kb_status decode_launch(kb_session *session, kb_launch_desc *desc, kb_launch_extras *extras)
{
    kb_wire_launch wire;
    if (session->request.payload_size < sizeof wire)
        return kb_fail(KB_INVALID, "kb_launch: the request is cut short");
    memcpy(&wire, session->payload, sizeof wire);
    for (int i = 0; i < 3; i++) {
        desc->groups[i] = wire.groups[i];
        desc->threads[i] = wire.threads[i];
        session->call->groups[i] = KB_MAX(wire.groups[i], 1);
        session->call->threads[i] = KB_MAX(wire.threads[i], 1);
    }
    *extras = wire.extras;
    return decode_arguments(session, &wire, desc->args);
}

kb_status kb_serve_launch(kb_session *session)
{
    void *kernel = NULL;
    KB_TRY(kb_session_find(session, session->request.object, KB_HANDLE_KERNEL, &kernel));
    const kb_call *origin = kb_session_origin(session, session->request.object);
    inherit(session->call, origin);
    memcpy(session->call->name, origin->name, sizeof origin->name);
    session->call->source = origin->source;

    kb_launch_extras extras;
    kb_launch_desc desc = {.extras = &extras};
    kb_served_command command;
    KB_TRY(decode_launch(session, &desc, &extras));
    KB_TRY(kb_session_begin_command(session, &command));
    desc.queue = command.queue;
    desc.event = command.wanted;
    const kb_server_desc *hooks = &session->desc;
    kb_status status =
        hooks->launch ? hooks->launch(hooks->context, kernel, &desc) : kb_launch(kernel, &desc);
    return kb_session_end_command(session, &command, status);
}
