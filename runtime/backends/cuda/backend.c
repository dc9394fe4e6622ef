/* The `cuda` back end's queues, buffers and commands. A queue is a stream. */
#include <stdio.h>
#include <stdlib.h>

#include "backends/cuda/internal.h"
#include "base/base.h"
#include "core/core.h"

/* CUDA's events are moments, so a command needs one on each side. */
typedef struct {
    void *start, *end;
} event_pair;

static kb_status create_queue(kb_queue *queue)
{
    kb_cuda_enter(queue->device);
    return kb_cuda_check(kb_cu.StreamCreate(&queue->impl, CU_STREAM_NON_BLOCKING),
                         "creating a queue");
}

static kb_status finish_queue(kb_queue *queue)
{
    kb_cuda_enter(queue->device);
    cu_result result = kb_cu.StreamSynchronize(queue->impl);
    fflush(stdout);
    return kb_cuda_check(result, "waiting for a queue");
}

static void destroy_queue(kb_queue *queue)
{
    kb_cuda_enter(queue->device);
    kb_cu.StreamDestroy_v2(queue->impl);
}

static kb_status wait_for_event(kb_event *event)
{
    const event_pair *pair = event->impl;
    kb_cuda_enter(event->device);
    cu_result result = kb_cu.EventSynchronize(pair->end);
    fflush(stdout);
    return kb_cuda_check(result, "waiting for an event");
}

static kb_status make_queue_wait(kb_queue *queue, kb_event *event)
{
    const event_pair *pair = event->impl;
    kb_cuda_enter(queue->device);
    return kb_cuda_check(kb_cu.StreamWaitEvent(queue->impl, pair->end, 0), "making a queue wait");
}

static kb_status time_event(kb_event *event, double *out)
{
    const event_pair *pair = event->impl;
    float milliseconds = 0;
    kb_cuda_enter(event->device);
    KB_TRY(kb_cuda_check(kb_cu.EventElapsedTime(&milliseconds, pair->start, pair->end),
                         "timing an event"));
    *out = 1000.0 * milliseconds;
    return KB_OK;
}

static void destroy_event(kb_event *event)
{
    event_pair *pair = event->impl;
    kb_cuda_enter(event->device);
    if (pair->start)
        kb_cu.EventDestroy_v2(pair->start);
    if (pair->end)
        kb_cu.EventDestroy_v2(pair->end);
    free(pair);
}

static kb_status begin_command(const kb_queue *queue, kb_event *event)
{
    kb_cuda_enter(queue->device);
    if (!event)
        return KB_OK;
    event_pair *pair = event->impl = kb_alloc(1, sizeof *pair);
    KB_TRY(kb_cuda_check(kb_cu.EventCreate(&pair->start, 0), "creating an event"));
    KB_TRY(kb_cuda_check(kb_cu.EventCreate(&pair->end, 0), "creating an event"));
    return kb_cuda_check(kb_cu.EventRecord(pair->start, queue->impl), "recording an event");
}

static kb_status end_command(const kb_queue *queue, const kb_event *event, cu_result result,
                             const char *doing)
{
    if (result == CU_SUCCESS && event)
        result = kb_cu.EventRecord(((const event_pair *)event->impl)->end, queue->impl);
    return kb_cuda_check(result, doing);
}

static kb_status mark_queue(kb_queue *queue, kb_event *event)
{
    KB_TRY(begin_command(queue, event));
    return end_command(queue, event, CU_SUCCESS, "marking a queue");
}

static cu_address address_of(const void *memory, size_t offset)
{
    return (cu_address)(uintptr_t)memory + offset;
}

static bool is_pinned(const kb_buffer *buffer)
{
    return (buffer->flags & KB_ALLOC_HOST) || (buffer->properties & KB_HOST_VISIBLE);
}

static void destroy_buffer(kb_buffer *buffer)
{
    kb_cuda_enter(buffer->device);
    kb_cu.CtxSynchronize(); /* a queued command may still use it */
    if (is_pinned(buffer))
        kb_cu.MemFreeHost(buffer->impl);
    else
        kb_cu.MemFree_v2(address_of(buffer->impl, 0));
}

static cu_result allocate(kb_buffer *buffer)
{
    if (is_pinned(buffer))
        return kb_cu.MemHostAlloc(&buffer->impl, buffer->size, CU_MEMHOSTALLOC_DEVICEMAP);
    cu_address address = 0;
    cu_result result = kb_cu.MemAlloc_v2(&address, buffer->size);
    buffer->impl = (void *)(uintptr_t)address;
    return result;
}

static kb_status create_buffer(kb_buffer *buffer, const void *host)
{
    kb_phrase doing = kb_say("creating %.200s", kb_buffer_name(buffer).text);
    kb_cuda_enter(buffer->device);
    KB_TRY(kb_cuda_check(allocate(buffer), doing.text));
    if (buffer->properties & KB_HOST_VISIBLE) {
        buffer->mapped = buffer->impl;
        buffer->properties |= KB_HOST_COHERENT;
    }
    /* Pinning the caller's memory instead would break copies to whatever shares its pages. */
    if (buffer->flags & KB_USE_HOST)
        buffer->mirror = (void *)host;
    if (!(buffer->flags & KB_COPY_HOST))
        return KB_OK;

    /* On the default stream, which waits for none of the queues. */
    cu_result result =
        kb_cu.MemcpyAsync(address_of(buffer->impl, 0), address_of(host, 0), buffer->size, NULL);
    if (result == CU_SUCCESS)
        result = kb_cu.StreamSynchronize(NULL);
    if (result != CU_SUCCESS)
        destroy_buffer(buffer);
    return kb_cuda_check(result, doing.text);
}

static kb_status move(kb_queue *queue, cu_address to, cu_address from, size_t size, kb_event *event)
{
    KB_TRY(begin_command(queue, event));
    return end_command(queue, event, kb_cu.MemcpyAsync(to, from, size, queue->impl), "copying");
}

static kb_status write_buffer(kb_queue *queue, kb_buffer *buffer, size_t offset, const void *source,
                              size_t size, kb_event *event)
{
    return move(queue, address_of(buffer->impl, offset), address_of(source, 0), size, event);
}

static kb_status read_buffer(kb_queue *queue, kb_buffer *buffer, size_t offset, void *destination,
                             size_t size, kb_event *event)
{
    return move(queue, address_of(destination, 0), address_of(buffer->impl, offset), size, event);
}

static kb_status copy_buffer(kb_queue *queue, kb_buffer *destination, size_t offset,
                             kb_buffer *source, size_t source_offset, size_t size, kb_event *event)
{
    return move(queue, address_of(destination->impl, offset),
                address_of(source->impl, source_offset), size, event);
}

static kb_status zero_buffer(kb_queue *queue, kb_buffer *buffer)
{
    kb_cuda_enter(queue->device);
    return kb_cuda_check(
        kb_cu.MemsetD8Async(address_of(buffer->impl, 0), 0, buffer->size, queue->impl),
        "zeroing a buffer");
}

static kb_status launch(kb_queue *queue, kb_kernel *kernel, const kb_launch_plan *plan,
                        kb_event *event)
{
    enum { SHARED_WITHOUT_ASKING = 48 << 10 };
    void *values[KB_MAX_ARGS];
    for (size_t i = 0; i < kernel->param_count; i++) {
        const kb_arg *arg = &plan->args[i];
        values[i] = arg->kind == KB_ARG_BUFFER && arg->as.buffer ? &arg->as.buffer->impl
                                                                 : (void *)kb_arg_value(arg);
    }
    kb_phrase doing = kb_say("launching kernel \"%s\"", kernel->name);
    kb_cuda_enter(queue->device);
    if (kernel->local_memory + plan->dynamic_shared > SHARED_WITHOUT_ASKING)
        KB_TRY(kb_cuda_check(kb_cu.FuncSetAttribute(kernel->impl,
                                                    CU_FUNC_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                                    (int)plan->dynamic_shared),
                             doing.text));
    KB_TRY(begin_command(queue, event));
    const size_t *groups = plan->groups;
    const size_t *threads = plan->threads;
    cu_result result =
        kb_cu.LaunchKernel(kernel->impl, groups[0], groups[1], groups[2], threads[0], threads[1],
                           threads[2], plan->dynamic_shared, queue->impl, values, NULL);
    return end_command(queue, event, result, doing.text);
}

const kb_backend kb_cuda_backend = {
    .name = "cuda",
    .list = kb_cuda_list,
    .open = kb_cuda_open,
    .close = kb_cuda_close,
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
    .write = write_buffer,
    .read = read_buffer,
    .copy = copy_buffer,
    .zero = zero_buffer,
    .program_build = kb_cuda_build,
    .program_destroy = kb_cuda_destroy_program,
    .kernel_create = kb_cuda_create_kernel,
    .launch = launch,
};
