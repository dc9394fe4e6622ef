/* The `remote` back end: each call becomes a request, and each `impl` is the server's id. */
#include "backends/remote/remote.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backends/remote/mapping.h"
#include "base/base.h"
#include "core/core.h"

typedef struct remote_device {
    kb_device *device;
    kb_object_id id;
    kb_connection *connection; /* `attached`, or else `own` */
    kb_connection own;
    struct remote_device *next;
} remote_device;

static kb_connection attached;
static bool is_attached;
static remote_device *attached_devices;

static kb_object_id id_of(const void *impl)
{
    return (kb_object_id)(uintptr_t)impl;
}

static void *impl_of(kb_object_id id)
{
    return (void *)(uintptr_t)id;
}

kb_status kb_remote_call(const kb_device *dev, kb_exchange *exchange)
{
    const remote_device *remote = dev->impl;
    exchange->request.device = remote->id;
    return kb_connection_call(remote->connection, exchange);
}

/* What the host has stored in its maps matters to every command and wait. */
static kb_status call(const kb_device *dev, kb_exchange *exchange)
{
    switch (exchange->request.kind) {
    case KB_CALL_QUEUE_FINISH:
    case KB_CALL_EVENT_WAIT:
    case KB_CALL_WRITE:
    case KB_CALL_READ:
    case KB_CALL_COPY:
    case KB_CALL_LAUNCH:
        KB_TRY(kb_remote_send_stores(dev));
        break;
    default:
        break;
    }
    return kb_remote_call(dev, exchange);
}

static kb_status command(const kb_queue *queue, kb_exchange *exchange, kb_event *event)
{
    exchange->request.queue = id_of(queue->impl);
    exchange->request.options |= event ? KB_WANTS_EVENT : 0;
    KB_TRY(call(queue->device, exchange));
    if (event)
        event->impl = impl_of(exchange->reply.event);
    return KB_OK;
}

/* What a closing device still holds is left for the server to count and free. */
static void destroy(const kb_device *dev, kb_call_kind kind, const void *impl)
{
    if (!dev->closing)
        call(dev, &(kb_exchange){.request = {.kind = kind, .object = id_of(impl)}});
}

static size_t list_devices(kb_device_info *infos, size_t capacity)
{
    kb_text list = {0};
    if (is_attached)
        kb_connection_call(&attached,
                           &(kb_exchange){.request = {.kind = KB_CALL_DEVICE_LIST}, .text = &list});
    size_t count = list.length / sizeof *infos;
    if (count > 0 && capacity > 0)
        memcpy(infos, list.data, KB_MIN(count, capacity) * sizeof *infos);
    kb_text_free(&list);
    return count;
}

static void release(remote_device *remote)
{
    if (remote->connection == &attached)
        KB_UNLINK(attached_devices, remote);
    else
        kb_connection_end(&remote->own);
    free(remote);
}

static kb_status open_device(kb_device *dev, const char *selector)
{
    char *end = NULL;
    long socket = strtol(selector, &end, 10);
    if (!is_attached && (end == selector || *end || socket < 0 || socket > INT_MAX))
        return kb_fail(KB_NO_DEVICE, "\"remote:%s\" names no socket; write remote:DESCRIPTOR",
                       selector);

    remote_device *remote = dev->impl = kb_alloc(1, sizeof *remote);
    remote->device = dev;
    remote->connection = is_attached ? &attached : &remote->own;
    kb_exchange exchange = {.request = {.kind = KB_CALL_DEVICE_OPEN},
                            .into = &dev->info,
                            .into_size = sizeof dev->info};
    if (is_attached) {
        snprintf(exchange.request.name, sizeof exchange.request.name, "%s", selector);
        KB_LINK(attached_devices, remote);
    } else {
        kb_connection_start(&remote->own, (int)socket);
    }
    kb_status status = call(dev, &exchange);
    remote->id = exchange.reply.object;
    dev->language = (kb_language)exchange.reply.language;
    if (status != KB_OK)
        release(remote);
    return status;
}

static void close_device(kb_device *dev)
{
    remote_device *remote = dev->impl;
    if (!remote->connection->ended)
        call(dev, &(kb_exchange){.request = {.kind = KB_CALL_DEVICE_CLOSE}});
    release(remote);
}

static kb_status create_queue(kb_queue *queue)
{
    if (!queue->device->own_queue)
        return KB_OK;
    kb_exchange exchange = {.request = {.kind = KB_CALL_QUEUE_CREATE}};
    KB_TRY(call(queue->device, &exchange));
    queue->impl = impl_of(exchange.reply.object);
    return KB_OK;
}

static kb_status finish_queue(kb_queue *queue)
{
    if (queue->device->closing)
        return KB_OK;
    return command(queue, &(kb_exchange){.request = {.kind = KB_CALL_QUEUE_FINISH}}, NULL);
}

static void destroy_queue(kb_queue *queue)
{
    destroy(queue->device, KB_CALL_QUEUE_DESTROY, queue->impl);
}

static kb_status make_queue_wait(kb_queue *queue, kb_event *event)
{
    kb_exchange exchange = {.request = {.kind = KB_CALL_QUEUE_WAIT, .object = id_of(event->impl)}};
    return command(queue, &exchange, NULL);
}

static kb_status mark_queue(kb_queue *queue, kb_event *event)
{
    return command(queue, &(kb_exchange){.request = {.kind = KB_CALL_QUEUE_MARK}}, event);
}

static kb_status wait_for_event(kb_event *event)
{
    kb_exchange exchange = {.request = {.kind = KB_CALL_EVENT_WAIT, .object = id_of(event->impl)}};
    return call(event->device, &exchange);
}

static kb_status time_event(kb_event *event, double *out)
{
    kb_exchange exchange = {.request = {.kind = KB_CALL_EVENT_TIME, .object = id_of(event->impl)}};
    KB_TRY(call(event->device, &exchange));
    *out = exchange.reply.microseconds;
    return KB_OK;
}

static void destroy_event(kb_event *event)
{
    destroy(event->device, KB_CALL_EVENT_DESTROY, event->impl);
}

static void destroy_buffer(kb_buffer *buffer)
{
    destroy(buffer->device, KB_CALL_BUFFER_DESTROY, buffer->impl);
    kb_remote_unmap(buffer);
}

static kb_status create_buffer(kb_buffer *buffer, const void *host)
{
    kb_exchange exchange = {.request = {.kind = KB_CALL_BUFFER_CREATE,
                                        .number = buffer->flags,
                                        .memory = buffer->memory,
                                        .usage = buffer->usage,
                                        .size = buffer->size,
                                        .payload_size = host ? buffer->size : 0},
                            .payload = host};
    memcpy(exchange.request.name, buffer->label, sizeof exchange.request.name);
    KB_TRY(call(buffer->device, &exchange));
    buffer->impl = impl_of(exchange.reply.object);
    if ((buffer->properties & KB_HOST_VISIBLE) && kb_remote_map(buffer, host) != KB_OK) {
        destroy_buffer(buffer);
        return KB_NO_MEMORY;
    }
    if (buffer->flags & KB_USE_HOST)
        buffer->mirror = (void *)host;
    return KB_OK;
}

/* A write if there is a source, else a read. */
static kb_exchange transfer_of(const kb_buffer *buffer, size_t offset, const void *source,
                               size_t size)
{
    return (kb_exchange){.request = {.kind = source ? KB_CALL_WRITE : KB_CALL_READ,
                                     .object = id_of(buffer->impl),
                                     .size = size,
                                     .offset = offset,
                                     .payload_size = source ? size : 0},
                         .payload = source};
}

static kb_status write_later(kb_queue *queue, kb_buffer *buffer, size_t offset, const void *source,
                             size_t size, kb_event *event)
{
    kb_transfer transfer = {.source = source, .size = size, .hash = kb_hash(source, size)};
    snprintf(transfer.buffer, sizeof transfer.buffer, "%.95s", kb_buffer_name(buffer).text);
    kb_exchange exchange = transfer_of(buffer, offset, source, size);
    exchange.transfer = &transfer;
    return command(queue, &exchange, event);
}

static kb_status read_later(kb_queue *queue, kb_buffer *buffer, size_t offset, void *destination,
                            size_t size, kb_event *event)
{
    kb_transfer transfer = {.destination = destination, .size = size};
    kb_exchange exchange = transfer_of(buffer, offset, NULL, size);
    exchange.transfer = &transfer;
    return command(queue, &exchange, event);
}

static kb_status write_now(kb_buffer *buffer, const void *source, size_t size)
{
    kb_exchange exchange = transfer_of(buffer, 0, source, size);
    exchange.request.options = KB_BLOCKING;
    return call(buffer->device, &exchange);
}

static kb_status read_now(kb_buffer *buffer, void *destination, size_t size)
{
    kb_exchange exchange = transfer_of(buffer, 0, NULL, size);
    exchange.request.options = KB_BLOCKING;
    exchange.into = destination;
    exchange.into_size = size;
    return call(buffer->device, &exchange);
}

static kb_status copy(kb_queue *queue, kb_buffer *destination, size_t offset, kb_buffer *source,
                      size_t source_offset, size_t size, kb_event *event)
{
    kb_exchange exchange = {.request = {.kind = KB_CALL_COPY,
                                        .object = id_of(destination->impl),
                                        .source = id_of(source->impl),
                                        .size = size,
                                        .offset = offset,
                                        .source_offset = source_offset}};
    return command(queue, &exchange, event);
}

static kb_status zero(kb_queue *queue, kb_buffer *buffer)
{
    kb_exchange exchange = {.request = {.kind = KB_CALL_ZERO, .object = id_of(buffer->impl)}};
    return command(queue, &exchange, NULL);
}

static void append_string(kb_text *payload, const char *string)
{
    kb_text_append(payload, string, strlen(string) + 1);
}

static kb_status build_program(kb_program *program, const kb_source *source)
{
    kb_text payload = {0};
    kb_text log = {0};
    append_string(&payload, program->name);
    append_string(&payload, source->text ? source->text : "");
    for (const char *const *define = source->defines; *define; define++)
        append_string(&payload, *define);
    kb_exchange exchange = {.request = {.kind = KB_CALL_PROGRAM_BUILD,
                                        .options = program->loaded ? KB_LOADED : 0,
                                        .number = program->language,
                                        .payload_size = payload.length},
                            .payload = payload.data,
                            .text = &log};
    kb_status status = call(program->device, &exchange);
    kb_text_free(&payload);
    size_t names_at = strlen(kb_text_string(&log)) + 1;
    if (names_at <= log.length)
        program->kernel_names = kb_strdup(log.data + names_at);
    program->log = kb_text_take(&log);
    program->impl = impl_of(exchange.reply.object);
    program->language = (kb_language)exchange.reply.language;
    return status;
}

static void destroy_program(kb_program *program)
{
    destroy(program->device, KB_CALL_PROGRAM_DESTROY, program->impl);
}

static kb_status find_kernel(kb_kernel *kernel)
{
    kb_wire_kernel found;
    kb_exchange exchange = {.request = {.kind = KB_CALL_KERNEL_FIND,
                                        .source = id_of(kernel->program->impl),
                                        .payload_size = strlen(kernel->name)},
                            .payload = kernel->name,
                            .into = &found,
                            .into_size = sizeof found};
    KB_TRY(call(kernel->program->device, &exchange));
    kernel->impl = impl_of(exchange.reply.object);
    kernel->param_count = KB_MIN(found.param_count, KB_MAX_ARGS);
    memcpy(kernel->params, found.params, sizeof kernel->params);
    kernel->local_memory = found.local_memory;
    kernel->max_group_threads = found.max_group_threads;
    for (int i = 0; i < 3; i++)
        kernel->required_threads[i] = found.required_threads[i];
    return KB_OK;
}

static void encode_launch(const kb_kernel *kernel, const kb_launch_plan *plan, kb_text *payload)
{
    kb_wire_launch wire = {.extras = plan->extras};
    for (unsigned i = 0; i < plan->dimensions; i++) {
        wire.groups[i] = plan->groups[i];
        wire.threads[i] = plan->threads[i];
    }
    kb_text_append(payload, &wire, sizeof wire);
    for (size_t i = 0; i < kernel->param_count; i++) {
        const kb_arg *arg = &plan->args[i];
        wire.args[i].kind = arg->kind;
        wire.args[i].size = arg->size;
        if (arg->kind == KB_ARG_BUFFER)
            wire.args[i].value = arg->as.buffer ? id_of(arg->as.buffer->impl) : 0;
        else if (arg->kind == KB_ARG_BYTES)
            kb_text_append(payload, arg->as.bytes, arg->size);
        else if (arg->kind != KB_ARG_LOCAL)
            memcpy(&wire.args[i].value, &arg->as, arg->size);
    }
    /* The kb_local() that the core took out left space for this. */
    if (plan->dynamic_shared) {
        wire.args[kernel->param_count].kind = KB_ARG_LOCAL;
        wire.args[kernel->param_count].size = plan->dynamic_shared;
    }
    memcpy(payload->data, &wire, sizeof wire);
}

static kb_status launch(kb_queue *queue, kb_kernel *kernel, const kb_launch_plan *plan,
                        kb_event *event)
{
    kb_text payload = {0};
    encode_launch(kernel, plan, &payload);
    kb_exchange exchange = {.request = {.kind = KB_CALL_LAUNCH,
                                        .object = id_of(kernel->impl),
                                        .payload_size = payload.length},
                            .payload = payload.data};
    kb_status status = command(queue, &exchange, event);
    kb_text_free(&payload);
    return status;
}

static kb_status place(kb_buffer *buffer, uint64_t address, uint64_t margin)
{
    kb_request request = {
        .kind = KB_CALL_PLACE, .object = id_of(buffer->impl), .offset = address, .size = margin};
    return call(buffer->device, &(kb_exchange){.request = request});
}

static kb_status bind_variable(kb_program *program, const char *symbol, kb_buffer *buffer)
{
    kb_request request = {.kind = KB_CALL_BIND,
                          .object = id_of(buffer->impl),
                          .source = id_of(program->impl),
                          .payload_size = strlen(symbol)};
    return call(buffer->device, &(kb_exchange){.request = request, .payload = symbol});
}

static kb_status fill(kb_queue *queue, kb_buffer *buffer, size_t offset, size_t size,
                      const void *pattern, size_t pattern_size, kb_event *event)
{
    kb_request request = {.kind = KB_CALL_FILL,
                          .object = id_of(buffer->impl),
                          .size = size,
                          .offset = offset,
                          .payload_size = pattern_size};
    return command(queue, &(kb_exchange){.request = request, .payload = pattern}, event);
}

static kb_status end_of_event(kb_event *event, double *out)
{
    kb_exchange exchange = {.request = {.kind = KB_CALL_EVENT_END, .object = id_of(event->impl)}};
    KB_TRY(call(event->device, &exchange));
    *out = exchange.reply.microseconds;
    return KB_OK;
}

static kb_status exchange_bytes(kb_buffer *buffer, void *host, size_t size, bool is_upload)
{
    kb_exchange exchange = transfer_of(buffer, 0, is_upload ? host : NULL, size);
    exchange.request.options = KB_BLOCKING | KB_EXCHANGE;
    exchange.into = host;
    exchange.into_size = is_upload ? 0 : size;
    return call(buffer->device, &exchange);
}

static kb_status find_pending(kb_buffer *buffer, size_t offset, bool is_store, kb_pending *out)
{
    kb_request request = {.kind = KB_CALL_PENDING,
                          .object = id_of(buffer->impl),
                          .offset = offset,
                          .number = is_store};
    return call(buffer->device,
                &(kb_exchange){.request = request, .into = out, .into_size = sizeof *out});
}

static const kb_backend_extras extras = {place,        bind_variable,  fill,
                                         end_of_event, exchange_bytes, find_pending};

const kb_backend kb_remote_backend = {
    .name = "remote",
    .resolves_paths = true,
    .list = list_devices,
    .open = open_device,
    .close = close_device,
    .queue_create = create_queue,
    .queue_finish = finish_queue,
    .queue_destroy = destroy_queue,
    .queue_wait = make_queue_wait,
    .queue_mark = mark_queue,
    .event_wait = wait_for_event,
    .event_microseconds = time_event,
    .event_destroy = destroy_event,
    .buffer_create = create_buffer,
    .buffer_destroy = destroy_buffer,
    .write = write_later,
    .read = read_later,
    .copy = copy,
    .zero = zero,
    .write_now = write_now,
    .read_now = read_now,
    .flush = kb_remote_flush,
    .invalidate = kb_remote_invalidate,
    .program_build = build_program,
    .program_destroy = destroy_program,
    .kernel_create = find_kernel,
    .launch = launch,
    .extras = &extras,
};

static void report_failure(kb_status status)
{
    kb_connection_report(&attached, status);
}

void kb_remote_attach(int socket)
{
    kb_remote_detach();
    kb_connection_start(&attached, socket);
    is_attached = true;
    kb_redirect_devices(&kb_remote_backend);
    kb_observe_failures(report_failure);
}

void kb_remote_detach(void)
{
    if (!is_attached)
        return;
    kb_observe_failures(NULL);
    kb_redirect_devices(NULL);
    kb_connection_end(&attached);
    while (attached_devices)
        kb_device_close(attached_devices->device);
    is_attached = false;
}

kb_status kb_remote_borrow(kb_device *dev, size_t index, kb_buffer **out)
{
    KB_TRY(kb_check_out(out, __func__));
    *out = NULL;
    KB_TRY(kb_handle_check(KB_HANDLE_DEVICE, dev, __func__));
    if (dev->backend != &kb_remote_backend)
        return kb_fail(KB_INVALID, "kb_remote_borrow: %s is not a remote device", dev->info.id);
    kb_wire_buffer lent;
    kb_exchange exchange = {
        .request = {.kind = KB_CALL_BUFFER_BORROW, .number = (uint32_t)KB_MIN(index, UINT32_MAX)},
        .into = &lent,
        .into_size = sizeof lent};
    KB_TRY(call(dev, &exchange));
    kb_buffer_desc desc = {.size = lent.size, .flags = (unsigned)lent.flags, .label = lent.label};
    *out = kb_buffer_adopt(dev, &desc, impl_of(exchange.reply.object));
    return KB_OK;
}
