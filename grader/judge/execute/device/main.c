/* kb-device DEVICE KERNEL_FILE: the device process. It owns the back end, the call log and the
 * clock, and serves the host process once for each case. It knows no expected value. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "base/base.h"
#include "core/core.h"
#include "judge/execute/wire.h"
#include "patterns/patterns.h"

enum { CHUNK = 1 << 24 };

typedef struct {
    kb_device *device;
    bool is_sim;
    const char *kernel_file; /* NAME.cl or NAME.cu, whether or not it exists */
    kb_phrase lowered_file;  /* likewise a whole CUDA program's kernels */
    kb_language language;
    wire_request request;
    size_t lent_count;
    kb_buffer *lent[SPEC_MAX_ARRAYS];
    kb_buffer *marker; /* reading it gives a skipped launch its event, and meets no other command */
    char marker_byte;
    char *warnings;
    double microseconds;
} worker;

static kb_status open_device(worker *w, const char *id, wire_hello *hello)
{
    if (w->is_sim) {
        const char *compiler = kb_sim_compiler();
        if (!compiler)
            return KB_NO_DEVICE;
        if (kb_cost_load_model() != KB_OK)
            return KB_DEVICE_ERROR;
        snprintf(hello->compiler, sizeof hello->compiler, "%s", compiler);
        snprintf(hello->modelled_gpu, sizeof hello->modelled_gpu, "%s", kb_cost_gpu_name());
        hello->model_fingerprint = kb_cost_fingerprint();
    }
    KB_TRY(kb_device_open(id, &w->device));
    hello->info = *kb_device_describe(w->device);
    return kb_buffer_create(w->device, &(kb_buffer_desc){.size = 1}, &w->marker);
}

static kb_status upload(const worker *w, kb_buffer *buffer, const wire_buffer *desc)
{
    char *chunk = kb_alloc(KB_MIN(desc->size, CHUNK) + 1, 1);
    kb_status status = KB_OK;
    for (size_t offset = 0; offset < desc->size; offset += CHUNK) {
        kb_copy_desc copy = {.size = KB_MIN(desc->size - offset, CHUNK), .offset = offset};
        if (!desc->is_explicit)
            kb_fill_bytes(&desc->fill, offset, copy.size, chunk);
        else if (!kb_receive(WIRE_JUDGE_FD, chunk, copy.size))
            exit(EXIT_FAILURE);
        if (status == KB_OK)
            status = kb_buffer_write_async(buffer, chunk, &copy);
        if (status == KB_OK)
            status = kb_device_finish(w->device);
    }
    free(chunk);
    return status;
}

static kb_status lend_buffers(worker *w)
{
    while (w->lent_count > 0)
        kb_buffer_destroy(w->lent[--w->lent_count]);
    for (size_t i = 0; i < w->request.buffer_count; i++) {
        const wire_buffer *wanted = &w->request.buffers[i];
        kb_buffer_desc desc = {
            .size = KB_MAX(wanted->size, 1), .flags = wanted->flags, .label = wanted->label};
        KB_TRY(kb_buffer_create(w->device, &desc, &w->lent[w->lent_count++]));
        if (w->is_sim && !wanted->is_explicit)
            kb_sim_fill(w->lent[i], &wanted->fill);
        else
            KB_TRY(upload(w, w->lent[i], wanted));
    }
    return KB_OK;
}

/* "add", "add.cl" and "add.cu" all mean the file that is being checked. */
static kb_status resolve(void *context, const char *path, kb_program_desc *program)
{
    const worker *w = context;
    const char *name = basename(path);
    size_t stem = strcspn(w->kernel_file, ".");
    if (strcspn(name, ".") != stem || strncmp(name, w->kernel_file, stem) != 0)
        return kb_fail(KB_NOT_FOUND, "there is no file \"%s\" here; the kernel file is \"%.*s\"",
                       path, (int)stem, w->kernel_file);
    bool is_lowered = strcmp(name + stem, KB_LOWERED_EXTENSION) == 0;
    program->path = is_lowered ? w->lowered_file.text : w->kernel_file;
    program->language = w->language;
    return KB_OK;
}

static kb_status timed_launch(worker *w, kb_kernel *kernel, const kb_launch_desc *desc)
{
    kb_event *own = NULL;
    kb_launch_desc timed = *desc;
    timed.event = desc->event ? desc->event : &own;
    double microseconds = 0;
    kb_status status = kb_launch(kernel, &timed);
    if (status == KB_OK)
        status = kb_event_microseconds(*timed.event, &microseconds);
    w->microseconds += microseconds;
    kb_event_destroy(own);
    return status;
}

static kb_status launch(void *context, kb_kernel *kernel, const kb_launch_desc *desc)
{
    worker *w = context;
    if (!w->warnings && strcmp(kernel->program->name, w->kernel_file) == 0)
        w->warnings = kb_strdup(kb_program_log(kernel->program));
    if (w->request.skip_launches)
        return kb_buffer_read_async(
            w->marker, &w->marker_byte,
            &(kb_copy_desc){.size = 1, .queue = desc->queue, .event = desc->event});
    return w->request.time_launches ? timed_launch(w, kernel, desc) : kb_launch(kernel, desc);
}

/* Only the host's side of the runtime can point into a pattern's expression that does not compile.
 * What it says is logged as a refusal, straight after the build. */
static const kb_call *explanation_of(const kb_server_log *log, const kb_call *failed)
{
    bool is_pattern = failed && failed->status == KB_BUILD_FAILED && failed->pattern[0];
    while (is_pattern && failed + 1 < log->calls + log->call_count &&
           failed[1].kind == KB_CALL_REFUSED && failed[1].status == KB_BUILD_FAILED)
        failed++;
    return failed;
}

/* A host may recover from a refused call, but not from a kernel's fault or a lost device. */
static const kb_call *gravest_failure(const kb_server_log *log)
{
    for (size_t i = 0; i < log->call_count; i++) {
        const kb_call *call = &log->calls[i];
        if (call->status >= KB_KERNEL_FAULT && call->kind != KB_CALL_REFUSED)
            return call;
        if (call->kind == KB_CALL_SOURCE_CHANGED)
            return call;
    }
    return explanation_of(log, kb_server_first_failure(log));
}

static void run_server(worker *w, wire_served *reply)
{
    kb_server_desc desc = {
        .socket = WIRE_PEER_FD,
        .device = w->device,
        .language = w->language,
        .devices = w->request.device_count ? w->request.devices : NULL,
        .device_count = w->request.device_count,
        .lent = w->lent,
        .lent_count = w->lent_count,
        .has_sparse_buffers = w->is_sim,
        .max_calls = WIRE_MAX_CALLS,
        .context = w,
        .resolve = resolve,
        .launch = launch,
        .pattern_of_source = kb_pattern_of_source,
        .pattern_of_label = kb_pattern_of_label,
    };
    w->microseconds = 0;
    if (w->is_sim) {
        kb_sim_reset(w->device, &w->request.options);
        w->device->info.shares_host_memory = w->request.is_integrated;
    }
    if (w->request.wants_timeline)
        kb_timeline_start(w->device);
    reply->status = kb_server_run(&desc, &reply->log);
    reply->measured_microseconds = w->microseconds;
    if (!w->is_sim)
        return;
    kb_timeline timeline;
    if (w->request.wants_timeline && kb_timeline_stop(w->device, &timeline) == KB_OK) {
        reply->timeline_microseconds = timeline.microseconds;
        reply->timeline = kb_timeline_draw(&timeline, 0);
    }
    reply->report = *kb_sim_last_report(w->device);
    for (size_t i = 0; i < w->lent_count; i++)
        reply->saw_atomics[i] = kb_sim_saw_atomics(w->lent[i]);
}

static bool serve(worker *w)
{
    wire_served reply = {.status = lend_buffers(w) == KB_OK ? KB_OK : KB_DEVICE_ERROR};
    if (reply.status == KB_OK)
        run_server(w, &reply);
    if (!reply.log.said_goodbye)
        shutdown(WIRE_PEER_FD, SHUT_RDWR);
    const kb_call *failed = gravest_failure(&reply.log);
    const char *message = reply.status != KB_OK ? kb_last_error() : "";
    if (failed && reply.status == KB_OK) {
        reply.failure = failed->status;
        reply.failed_in = failed->kind;
        reply.failed_at.line = failed->line;
        memcpy(reply.failed_at.file, failed->file, sizeof reply.failed_at.file);
        message = failed->message ? failed->message : "";
    }
    fflush(stdout);
    const kb_server_log *log = &reply.log;
    const kb_sim_report *report = &reply.report;
    bool sent = kb_send(WIRE_JUDGE_FD, &reply, sizeof reply) &&
                wire_send_text(WIRE_JUDGE_FD, w->warnings ? w->warnings : "") &&
                wire_send_text(WIRE_JUDGE_FD, message) &&
                kb_send(WIRE_JUDGE_FD, log->calls, log->call_count * sizeof *log->calls) &&
                kb_send(WIRE_JUDGE_FD, report->costs, report->cost_count * sizeof *report->costs);
    bool can_go_on = sent && log->said_goodbye;
    kb_server_log_free(&reply.log);
    return can_go_on;
}

static void send_bytes(size_t offset, size_t size, const void *bytes)
{
    wire_piece piece = {.offset = offset, .size = size};
    if (kb_send(WIRE_JUDGE_FD, &piece, sizeof piece))
        kb_send(WIRE_JUDGE_FD, bytes, size);
}

static kb_status send_piece(const worker *w, kb_buffer *buffer, size_t offset, size_t size)
{
    if (size == 0)
        return KB_OK;
    if (w->is_sim) {
        send_bytes(offset, size, kb_sim_bytes(buffer, offset, size));
        return KB_OK;
    }
    void *bytes = kb_alloc(size, 1);
    kb_status status =
        kb_buffer_read_async(buffer, bytes, &(kb_copy_desc){.size = size, .offset = offset});
    if (status == KB_OK)
        status = kb_device_finish(w->device);
    if (status == KB_OK)
        send_bytes(offset, size, bytes);
    free(bytes);
    return status;
}

static bool send_pieces(const worker *w)
{
    kb_buffer *buffer = w->lent[w->request.index];
    wire_piece end = {0};
    if (w->request.command == WIRE_READ)
        end.status = send_piece(w, buffer, w->request.offset, w->request.size);
    else
        for (size_t offset = 0, size = 0;
             end.status == KB_OK && kb_sim_next_written(buffer, &offset, &size); offset += size)
            end.status = send_piece(w, buffer, offset, size);
    bool sent = kb_send(WIRE_JUDGE_FD, &end, sizeof end);
    return sent && (end.status == KB_OK || wire_send_text(WIRE_JUDGE_FD, kb_last_error()));
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fprintf(stderr, "kb-device is started by kernelbook, not by hand\n");
        return 2;
    }
    static worker w;
    const char *extension = strrchr(argv[2], '.');
    w.is_sim = strcmp(argv[1], "sim") == 0;
    w.kernel_file = argv[2];
    w.lowered_file = kb_say("%.*s" KB_LOWERED_EXTENSION, (int)strcspn(argv[2], "."), argv[2]);
    w.language = extension && strcmp(extension, ".cu") == 0 ? KB_CUDA : KB_OPENCL;

    wire_hello hello = {0};
    hello.status = open_device(&w, argv[1], &hello);
    if (hello.status != KB_OK)
        snprintf(hello.message, sizeof hello.message, "%s", kb_last_error());
    bool alive = kb_send(WIRE_JUDGE_FD, &hello, sizeof hello) && hello.status == KB_OK;
    while (alive && kb_receive(WIRE_JUDGE_FD, &w.request, sizeof w.request))
        alive = w.request.command == WIRE_SERVE ? serve(&w) : send_pieces(&w);
    return EXIT_SUCCESS;
}
