/* The `opencl` back end's queues, buffers and commands. */
#include <stdio.h>

#include "backends/opencl/internal.h"
#include "core/core.h"

static kb_status create_queue(kb_queue *queue)
{
    const kb_opencl_device *opened = queue->device->impl;
    cl_int error = CL_SUCCESS;
    queue->impl = kb_cl.CreateCommandQueue(opened->context, opened->device,
                                           CL_QUEUE_PROFILING_ENABLE, &error);
    return kb_opencl_check(error, "creating a queue");
}

static kb_status finish_queue(kb_queue *queue)
{
    cl_int error = kb_cl.Finish(queue->impl);
    fflush(stdout);
    return kb_opencl_check(error, "waiting for a queue");
}

static void destroy_queue(kb_queue *queue)
{
    kb_cl.ReleaseCommandQueue(queue->impl);
}

static kb_status wait_for_event(kb_event *event)
{
    cl_event handle = event->impl;
    cl_int error = kb_cl.WaitForEvents(1, &handle);
    fflush(stdout);
    return kb_opencl_check(error, "waiting for an event");
}

static kb_status read_clock(const kb_event *event, cl_uint moment, cl_ulong *nanoseconds)
{
    return kb_opencl_check(
        kb_cl.GetEventProfilingInfo(event->impl, moment, sizeof *nanoseconds, nanoseconds, NULL),
        "timing an event");
}

static kb_status time_event(kb_event *event, double *out)
{
    cl_ulong start = 0;
    cl_ulong end = 0;
    KB_TRY(read_clock(event, CL_PROFILING_COMMAND_START, &start));
    KB_TRY(read_clock(event, CL_PROFILING_COMMAND_END, &end));
    *out = end > start ? (double)(end - start) / 1000 : 0;
    return KB_OK;
}

static void destroy_event(kb_event *event)
{
    kb_cl.ReleaseEvent(event->impl);
}

static cl_ulong memory_flags(unsigned flags)
{
    cl_ulong access = flags & KB_READ_ONLY    ? CL_MEM_READ_ONLY
                      : flags & KB_WRITE_ONLY ? CL_MEM_WRITE_ONLY
                                              : CL_MEM_READ_WRITE;
    return access | (flags & KB_USE_HOST ? CL_MEM_USE_HOST_PTR : 0) |
           (flags & KB_ALLOC_HOST ? CL_MEM_ALLOC_HOST_PTR : 0) |
           (flags & KB_COPY_HOST ? CL_MEM_COPY_HOST_PTR : 0);
}

static kb_status create_buffer(kb_buffer *buffer, const void *host)
{
    const kb_opencl_device *opened = buffer->device->impl;
    cl_int error = CL_SUCCESS;
    if (buffer->properties & KB_HOST_VISIBLE)
        error = kb_opencl_create_mapped(buffer, memory_flags(buffer->flags & ~KB_COPY_HOST), host);
    else
        buffer->impl = kb_cl.CreateBuffer(opened->context, memory_flags(buffer->flags),
                                          buffer->size, (void *)host, &error);
    /* A driver may work on its own copy. Where it does not, mirroring copies nothing. */
    if (buffer->flags & KB_USE_HOST)
        buffer->mirror = (void *)host;
    return kb_opencl_check(error, kb_say("creating %.200s", kb_buffer_name(buffer).text).text);
}

static void destroy_buffer(kb_buffer *buffer)
{
    kb_cl.ReleaseMemObject(buffer->impl);
    kb_opencl_unmap(buffer);
}

/* Starts the command that was just queued, and keeps its event. */
static kb_status submit(const kb_queue *queue, cl_int error, const cl_event *made, kb_event *event,
                        const char *doing)
{
    KB_TRY(kb_opencl_check(error, doing));
    if (event)
        event->impl = *made;
    return kb_opencl_check(kb_cl.Flush(queue->impl), doing);
}

static kb_status make_queue_wait(kb_queue *queue, kb_event *event)
{
    cl_event awaited = event->impl;
    cl_int error = kb_cl.EnqueueBarrierWithWaitList(queue->impl, 1, &awaited, NULL);
    return submit(queue, error, NULL, NULL, "making a queue wait");
}

static kb_status mark_queue(kb_queue *queue, kb_event *event)
{
    cl_event made = NULL;
    cl_int error = kb_cl.EnqueueBarrierWithWaitList(queue->impl, 0, NULL, &made);
    return submit(queue, error, &made, event, "marking a queue");
}

static kb_status write_buffer(kb_queue *queue, kb_buffer *buffer, size_t offset, const void *source,
                              size_t size, kb_event *event)
{
    cl_event made = NULL;
    cl_int error = kb_cl.EnqueueWriteBuffer(queue->impl, buffer->impl, false, offset, size, source,
                                            0, NULL, event ? &made : NULL);
    return submit(queue, error, &made, event, "writing a buffer");
}

static kb_status read_buffer(kb_queue *queue, kb_buffer *buffer, size_t offset, void *destination,
                             size_t size, kb_event *event)
{
    if (kb_opencl_is_staging(buffer)) /* its twin has not been kept in step */
        KB_TRY(write_buffer(queue, buffer, offset, buffer->mapped + offset, size, NULL));
    cl_event made = NULL;
    cl_int error = kb_cl.EnqueueReadBuffer(queue->impl, buffer->impl, false, offset, size,
                                           destination, 0, NULL, event ? &made : NULL);
    return submit(queue, error, &made, event, "reading a buffer");
}

static kb_status copy_buffer(kb_queue *queue, kb_buffer *destination, size_t offset,
                             kb_buffer *source, size_t source_offset, size_t size, kb_event *event)
{
    if (kb_opencl_is_staging(source))
        return write_buffer(queue, destination, offset, source->mapped + source_offset, size,
                            event);
    cl_event made = NULL;
    cl_int error =
        kb_cl.EnqueueCopyBuffer(queue->impl, source->impl, destination->impl, source_offset, offset,
                                size, 0, NULL, event ? &made : NULL);
    return submit(queue, error, &made, event, "copying a buffer");
}

static kb_status zero_buffer(kb_queue *queue, kb_buffer *buffer)
{
    static const uint32_t zeros = 0;
    size_t pattern = buffer->size % sizeof zeros ? 1 : sizeof zeros;
    cl_int error = kb_cl.EnqueueFillBuffer(queue->impl, buffer->impl, &zeros, pattern, 0,
                                           buffer->size, 0, NULL, NULL);
    return submit(queue, error, NULL, NULL, "zeroing a buffer");
}

static void destroy_kernel(kb_kernel *kernel)
{
    kb_cl.ReleaseKernel(kernel->impl);
}

/* A window becomes a sub-buffer in *part, which the caller releases. */
static kb_status set_argument(const kb_kernel *kernel, cl_uint index, const kb_launch_plan *plan,
                              cl_mem *part)
{
    const kb_arg *arg = &plan->args[index];
    const kb_window *window = &plan->extras.windows[index];
    cl_mem memory = arg->kind == KB_ARG_BUFFER && arg->as.buffer ? arg->as.buffer->impl : NULL;
    cl_int error = CL_SUCCESS;
    if (window->size > 0) {
        const size_t region[] = {window->offset, window->size};
        memory = *part =
            kb_cl.CreateSubBuffer(memory, 0, CL_BUFFER_CREATE_TYPE_REGION, region, &error);
        KB_TRY(kb_opencl_check(error, "passing part of a buffer"));
    }
    if (arg->kind == KB_ARG_BUFFER)
        error = kb_cl.SetKernelArg(kernel->impl, index, sizeof(cl_mem), &memory);
    else
        error = kb_cl.SetKernelArg(kernel->impl, index, arg->size,
                                   arg->kind == KB_ARG_LOCAL ? NULL : kb_arg_value(arg));
    if (error == CL_SUCCESS)
        return KB_OK;
    return kb_opencl_check(error, kb_say("passing %zu bytes as .args[%u] of kernel \"%s\"",
                                         arg->size, index, kernel->name)
                                      .text);
}

static kb_status enqueue(kb_queue *queue, kb_kernel *kernel, const kb_launch_plan *plan,
                         kb_event *event)
{
    size_t global[3];
    for (int i = 0; i < 3; i++)
        global[i] = plan->groups[i] * plan->threads[i];
    fflush(stdout); /* a kernel's printf may bypass the host's buffer */
    cl_event made = NULL;
    cl_int error = kb_cl.EnqueueNDRangeKernel(queue->impl, kernel->impl, plan->dimensions,
                                              plan->extras.global_offset, global, plan->threads, 0,
                                              NULL, event ? &made : NULL);
    return submit(queue, error, &made, event, kb_say("launching kernel \"%s\"", kernel->name).text);
}

static kb_status launch(kb_queue *queue, kb_kernel *kernel, const kb_launch_plan *plan,
                        kb_event *event)
{
    cl_mem parts[KB_MAX_ARGS] = {0};
    kb_status status = KB_OK;
    for (cl_uint i = 0; i < kernel->param_count && status == KB_OK; i++)
        status = set_argument(kernel, i, plan, &parts[i]);
    if (status == KB_OK)
        status = enqueue(queue, kernel, plan, event);
    for (size_t i = 0; i < kernel->param_count; i++)
        if (parts[i])
            kb_cl.ReleaseMemObject(parts[i]);
    return status;
}

const kb_backend kb_opencl_backend = {
    .name = "opencl",
    .list = kb_opencl_list,
    .open = kb_opencl_open,
    .close = kb_opencl_close,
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
    .flush = kb_opencl_flush,
    .invalidate = kb_opencl_invalidate,
    .program_build = kb_opencl_build,
    .program_destroy = kb_opencl_destroy_program,
    .kernel_create = kb_opencl_create_kernel,
    .kernel_destroy = destroy_kernel,
    .launch = launch,
};
