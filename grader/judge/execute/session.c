#include "judge/execute/session.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/base.h"
#include "judge/build/build.h"
#include "judge/execute/internal.h"

enum { MAX_PIECES = 1 << 22 };

#define TERMINATE(text) ((text)[sizeof(text) - 1] = '\0')

static bool make_folders(session *s, decision *d)
{
    free(s->device_dir);
    free(s->host_dir);
    s->device_dir = build_dir_folder(s->build, &s->submission->kernel, d);
    s->host_dir = s->device_dir ? build_dir_folder(s->build, NULL, d) : NULL;
    return s->host_dir && program_deliver_kernels(s->submission, s->device_dir, d);
}

bool session_open(build_dir *build, const submission *s, const char *device_id, session *out,
                  decision *d)
{
    *out = (session){
        .is_open = true,
        .build = build,
        .submission = s,
        .device_id = kb_strdup(device_id),
        .is_sim = strcmp(device_id, "sim") == 0,
    };
    return make_folders(out, d) && start_device(out, d);
}

void session_close(session *s)
{
    stop_child(&s->host, NULL);
    stop_child(&s->device, NULL);
    if (s->host_end > 0)
        close(s->host_end);
    free(s->device_id);
    free(s->warnings);
    free(s->device_dir);
    free(s->host_dir);
    *s = (session){0};
}

bool session_forget(session *s, decision *d)
{
    stop_child(&s->host, NULL);
    stop_child(&s->device, NULL);
    s->saw_hidden_case = !make_folders(s, d);
    return !s->saw_hidden_case;
}

static bool send_initial(int socket, const case_array *array)
{
    void *bytes = case_array_initial(array);
    bool sent = kb_send(socket, bytes, array->size);
    free(bytes);
    return sent;
}

/* A child that has gone shows when its answer is read. */
static void send_case(const session *s, const binding *bound)
{
    for (size_t i = 0; i < bound->call.count; i++)
        if (bound->arrays[i] && bound->arrays[i]->is_lent && bound->arrays[i]->explicit)
            send_initial(s->device.socket, bound->arrays[i]);
    kb_send(s->host.socket, &bound->call, sizeof bound->call);
    for (size_t i = 0; i < bound->call.count; i++)
        if (bound->arrays[i] && !bound->arrays[i]->is_lent)
            send_initial(s->host.socket, bound->arrays[i]);
}

static bool receive_reply(const session *s, const binding *bound, wire_return *reply)
{
    if (!kb_receive(s->host.socket, reply, sizeof *reply))
        return false;
    TERMINATE(reply->last_error);
    for (size_t i = 0; i < bound->call.count; i++) {
        case_array *array = bound->arrays[i];
        if (!array || array->is_lent)
            continue;
        free(array->got);
        array->got = kb_alloc(array->size + 1, 1);
        if (!kb_receive(s->host.socket, array->got, array->size))
            return false;
    }
    char done = 0;
    return kb_receive(s->host.socket, &done, sizeof done);
}

static void hear_host(session *s, const binding *bound, run_record *record)
{
    if (host_speaks_first(s) && receive_reply(s, bound, &record->reply)) {
        confine_take_output(s->host.process, &record->output, NULL);
        /* The learner's static variables must not outlive the handles that they may hold. */
        if (s->submission->own_host)
            stop_child(&s->host, NULL);
        return;
    }
    confine_result end = {0};
    await_host_end(s, &end);
    kb_text_append(&record->output, kb_text_string(&end.output), end.output.length);
    decide_host_fault(s->submission, &end, &record->host_fault);
    confine_result_free(&end);
}

/* A bool whose byte is neither 0 nor 1 may not even be read as one. */
static void mend_flag(bool *flag)
{
    *flag = *(const unsigned char *)flag != 0;
}

static void mend_kind(kb_call_kind *kind)
{
    if ((size_t)*kind >= KB_CALL_KINDS)
        *kind = KB_CALL_REFUSED;
}

static void mend_served(wire_served *served)
{
    kb_sim_report *report = &served->report;
    size_t sound = 0;
    while (sound < KB_MIN(report->finding_count, KB_SIM_MAX_FINDINGS) &&
           kb_finding_accept(&report->findings[sound]))
        sound++;
    report->finding_count = sound;
    if (!kb_finding_accept(&report->doubt))
        report->doubt = (kb_finding){0};
    TERMINATE(served->timeline.text);
    TERMINATE(served->log.alive.first_buffer);
    TERMINATE(served->failed_at.file);
    mend_kind(&served->failed_in);
    mend_flag(&served->log.said_goodbye);
    for (size_t i = 0; i < SPEC_MAX_ARRAYS; i++)
        mend_flag(&served->saw_atomics[i]);
    for (size_t i = 0; i < served->log.call_count; i++) {
        kb_call *call = &served->log.calls[i];
        call->message = NULL;
        TERMINATE(call->file);
        TERMINATE(call->name);
        TERMINATE(call->pattern);
        mend_kind(&call->kind);
        mend_flag(&call->blocking);
        mend_flag(&call->from_source);
    }
}

/* On a CPU device the kernel shares a process with what sent this, so none of it is trusted. */
bool session_receive_served(session *s, run_record *record)
{
    wire_served *served = &record->served;
    int socket = s->device.socket;
    if (!kb_receive(socket, served, sizeof *served)) {
        *served = (wire_served){0};
        return false;
    }
    if (!s->is_sim)
        served->report = (kb_sim_report){0};
    kb_server_log *log = &served->log;
    kb_sim_report *report = &served->report;
    log->call_count = KB_MIN(log->call_count, 2 * WIRE_MAX_CALLS);
    log->calls = kb_alloc(log->call_count + 1, sizeof *log->calls);
    report->costs = kb_alloc(report->cost_count + 1, sizeof *report->costs);
    kb_text warnings = {0};
    bool received = wire_receive_text(socket, &warnings) &&
                    wire_receive_text(socket, &record->failure) &&
                    kb_receive(socket, log->calls, log->call_count * sizeof *log->calls) &&
                    kb_receive(socket, report->costs, report->cost_count * sizeof *report->costs);
    mend_served(served);
    if (!s->warnings && !s->saw_hidden_case && warnings.length > 0)
        s->warnings = kb_text_take(&warnings);
    kb_text_free(&warnings);
    return received;
}

bool session_run(session *s, spec_case *c, const run_options *options, run_record *out, decision *d)
{
    *out = (run_record){0};
    binding bound;
    wire_request request = {
        .command = WIRE_SERVE,
        .options = options->sim,
        .skip_launches = options->skip_launches,
        .time_launches = options->time_launches,
        .is_integrated = c->is_integrated,
        .wants_timeline = options->wants_timeline,
    };
    bind_arguments(&s->build->function, s->build->exercise->name, c, &bound, &request);
    if (c->misuse)
        return decide_not_checked(d, "the exercise's spec.c is faulty: %s", c->misuse);
    bool is_program = s->build->exercise->is_program;
    request.options.defers_garbage = is_program; /* its outputs are what it reads back */
    if ((!s->device.process && !start_device(s, d)) ||
        (!is_program && !s->host.process && !start_host(s, d)))
        return false;
    confine_set_deadline(s->device.process, s->is_sim ? 0 : options->wall_seconds);
    confine_lower_memory(s->device.process, options->memory);
    kb_send(s->device.socket, &request, sizeof request);
    if (!is_program) {
        send_case(s, &bound);
        hear_host(s, &bound, out);
    } else if (!program_run(s, c, &bound, out, d)) {
        stop_child(&s->device, NULL);
        return false;
    }
    bool has_answered = session_receive_served(s, out);
    out->outgrew_memory = !confine_lower_memory(s->device.process, 0);
    if (out->outgrew_memory) {
        stop_child(&s->host, NULL);
        stop_child(&s->device, NULL);
        return false;
    }
    if (!has_answered)
        return decide_device_lost(s, d);
    if (is_program)
        program_interpret(s, out);
    confine_set_deadline(s->device.process, 0);
    confine_take_output(s->device.process, &out->output, NULL);
    if (is_program || !out->served.log.said_goodbye || out->host_fault.verdict != VERDICT_PASS) {
        stop_child(&s->host, NULL);
        stop_child(&s->device, NULL);
    }
    return true;
}

void run_record_free(run_record *record)
{
    free(record->served.log.calls);
    free(record->served.report.costs);
    kb_text_free(&record->failure);
    kb_text_free(&record->output);
    decision_free(&record->host_fault);
    *record = (run_record){0};
}

static bool decide_failed_read(session *s, decision *d)
{
    kb_text message = {0};
    if (!wire_receive_text(s->device.socket, &message))
        decide_device_lost(s, d);
    else if (s->is_sim)
        decide_not_checked(d, "cannot read the results: %s", kb_text_string(&message));
    else
        decide(d, VERDICT_CRASH, KB_FINDING_CRASH, "%s", kb_text_string(&message));
    kb_text_free(&message);
    return false;
}

static bool read_pieces(session *s, const case_array *array, wire_request *request,
                        buffer_pieces *out, decision *d)
{
    if (!s->device.process)
        return decide_not_checked(d, "the process that runs %s has gone", s->device_id);
    request->index = array->lent_index;
    kb_send(s->device.socket, request, sizeof *request);
    wire_piece piece;
    for (size_t total = 0; kb_receive(s->device.socket, &piece, sizeof piece);) {
        if (piece.size == 0 && total >= request->size)
            return piece.status == KB_OK || decide_failed_read(s, d);
        if (piece.size == 0 && piece.status != KB_OK)
            return decide_failed_read(s, d);
        bool as_asked =
            request->command == WIRE_READ
                ? total == 0 && piece.offset == request->offset && piece.size == request->size
                : piece.offset <= array->size && piece.size <= array->size - piece.offset;
        if (!as_asked || out->count == MAX_PIECES)
            break;
        buffer_piece *kept = KB_PUSH(out->items, out->count);
        *kept = (buffer_piece){piece.offset, piece.size, kb_alloc(piece.size, 1)};
        total += piece.size;
        if (!kb_receive(s->device.socket, kept->bytes, piece.size))
            break;
    }
    return decide_device_lost(s, d);
}

bool session_read(session *s, const case_array *array, size_t offset, size_t size,
                  buffer_pieces *out, decision *d)
{
    wire_request request = {.command = WIRE_READ, .offset = offset, .size = size};
    return read_pieces(s, array, &request, out, d);
}

bool session_read_written(session *s, const case_array *array, buffer_pieces *out, decision *d)
{
    return read_pieces(s, array, &(wire_request){.command = WIRE_READ_WRITTEN}, out, d);
}

bool session_try_read(const session *s, const case_array *array, size_t offset, size_t size,
                      void *bytes)
{
    wire_request request = {
        .command = WIRE_READ, .index = array->lent_index, .offset = offset, .size = size};
    int socket = s->device.socket;
    wire_piece piece = {0};
    if (!s->device.process || !kb_send(socket, &request, sizeof request) ||
        !kb_receive(socket, &piece, sizeof piece))
        return false;
    bool received = piece.offset == offset && piece.size == size &&
                    kb_receive(socket, bytes, size) && kb_receive(socket, &piece, sizeof piece);
    kb_text message = {0};
    if (piece.size == 0 && piece.status != KB_OK)
        wire_receive_text(socket, &message);
    kb_text_free(&message);
    return received && piece.size == 0 && piece.status == KB_OK;
}

void buffer_pieces_free(buffer_pieces *pieces)
{
    for (size_t i = 0; i < pieces->count; i++)
        free(pieces->items[i].bytes);
    free(pieces->items);
    *pieces = (buffer_pieces){0};
}

bool call_is_upload(const kb_call *call)
{
    return call->kind == KB_CALL_WRITE || call->kind == KB_CALL_FLUSH ||
           (call->kind == KB_CALL_BUFFER_CREATE && (call->flags & (KB_COPY_HOST | KB_USE_HOST)));
}

bool call_is_download(const kb_call *call)
{
    return call->kind == KB_CALL_READ || call->kind == KB_CALL_INVALIDATE;
}
