/* Queues, and the commands that only order others. */
#include <stdlib.h>

#include "compat/opencl/commands.h"

static void destroy(void *object)
{
    cl_command_queue queue = object;
    for (size_t i = 0; i < queue->subqueue_count; i++)
        kb_queue_destroy(queue->subqueues[i].queue);
    free(queue->loose);
}

static cl_int create(cl_context context, cl_device_id device, cl_ulong properties,
                     cl_command_queue *out)
{
    ICD_TRY(icd_check(ICD_CONTEXT, context));
    ICD_TRY(icd_check_devices_in(context, 1, &device));
    if (properties & CL_QUEUE_ON_DEVICE)
        return icd_unsupported(CL_INVALID_QUEUE_PROPERTIES, "queues on the device");
    if (properties &
        ~(cl_ulong)(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE))
        return icd_refuse(CL_INVALID_VALUE, "the properties, %#zx, have unknown bits",
                          (size_t)properties);
    kb_queue *first = NULL;
    ICD_TRY(icd_from_runtime(kb_queue_create(kb_compat_device(), &first)));
    cl_command_queue queue = *out = icd_new(ICD_QUEUE, sizeof *queue, context, destroy);
    queue->device = device;
    queue->properties = properties;
    queue->subqueues[queue->subqueue_count++].queue = first;
    return CL_SUCCESS;
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device, cl_ulong properties,
                                      cl_int *code)
{
    ICD_ENTER;
    cl_command_queue made = NULL;
    return icd_result(create(context, device, properties, &made), &made, code);
}

static cl_int create_from_list(cl_context context, cl_device_id device, const cl_ulong *list,
                               cl_command_queue *out)
{
    cl_ulong properties = 0;
    for (; list && list[0]; list += 2) {
        if (list[0] == CL_QUEUE_PROPERTIES)
            properties |= list[1];
        else if (list[0] == CL_QUEUE_SIZE)
            properties |= CL_QUEUE_ON_DEVICE;
        else
            return icd_refuse(CL_INVALID_VALUE,
                              "%#zx is no property; the list is CL_QUEUE_PROPERTIES, its bits, 0",
                              (size_t)list[0]);
    }
    return create(context, device, properties, out);
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_ulong *properties, cl_int *code)
{
    ICD_ENTER;
    cl_command_queue made = NULL;
    return icd_result(create_from_list(context, device, properties, &made), &made, code);
}

cl_int clRetainCommandQueue(cl_command_queue queue)
{
    ICD_ENTER;
    return icd_retain(ICD_QUEUE, queue);
}

/* Drivers finish a queue that is released, so later commands are not blamed for meeting its own.
 * But OpenCL promises only a flush, and the program's memory may be gone: such copies stay. */
cl_int clReleaseCommandQueue(cl_command_queue queue)
{
    ICD_ENTER;
    ICD_TRY(icd_check(ICD_QUEUE, queue));
    for (size_t i = 0; queue->object.references == 1 && i < queue->subqueue_count; i++)
        if (queue->subqueues[i].last && queue->host_copies == 0)
            icd_see(queue->subqueues[i].last);
    return icd_release(ICD_QUEUE, queue);
}

cl_int clGetCommandQueueInfo(cl_command_queue queue, ICD_QUERY)
{
    ICD_ENTER;
    const icd_query *query = ICD_THIS_QUERY;
    ICD_TRY(icd_check(ICD_QUEUE, queue));
    switch (name) {
    case CL_QUEUE_CONTEXT:
        return ICD_ANSWER(query, void *, icd_lend(queue->object.context));
    case CL_QUEUE_DEVICE:
        return ICD_ANSWER(query, void *, queue->device);
    case CL_QUEUE_REFERENCE_COUNT:
        return ICD_ANSWER(query, cl_uint, queue->object.references);
    case CL_QUEUE_PROPERTIES:
        return ICD_ANSWER(query, cl_ulong, queue->properties);
    default:
        return CL_INVALID_VALUE;
    }
}

/* Commands never linger on the host. */
cl_int clFlush(cl_command_queue queue)
{
    ICD_ENTER;
    icd_note_wait();
    return icd_check(ICD_QUEUE, queue);
}

cl_int clFinish(cl_command_queue queue)
{
    ICD_ENTER;
    icd_note_wait();
    icd_count_wait();
    ICD_TRY(icd_check(ICD_QUEUE, queue));
    cl_int code = CL_SUCCESS;
    if (queue->loose_count > 0)
        code = icd_enqueue(queue, CL_COMMAND_MARKER, NULL, &(icd_events){0}, true);
    else if (queue->barrier)
        code = icd_wait(queue->barrier);
    icd_await_callbacks();
    return code == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST ? CL_SUCCESS : code;
}

static cl_int enqueue_empty(cl_command_queue queue, cl_uint command, const icd_events *events)
{
    ICD_TRY(icd_check(ICD_QUEUE, queue));
    return icd_enqueue(queue, command, NULL, events, false);
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, ICD_EVENTS)
{
    ICD_ENTER;
    return enqueue_empty(queue, CL_COMMAND_MARKER, ICD_THESE_EVENTS);
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, ICD_EVENTS)
{
    ICD_ENTER;
    return enqueue_empty(queue, CL_COMMAND_BARRIER, ICD_THESE_EVENTS);
}

cl_int clEnqueueMarker(cl_command_queue queue, cl_event *event)
{
    ICD_ENTER;
    if (!event)
        return icd_refuse(CL_INVALID_VALUE, "there is no place for the marker's event");
    return enqueue_empty(queue, CL_COMMAND_MARKER, &(icd_events){.out = event});
}

cl_int clEnqueueBarrier(cl_command_queue queue)
{
    ICD_ENTER;
    return enqueue_empty(queue, CL_COMMAND_BARRIER, &(icd_events){0});
}

cl_int clEnqueueWaitForEvents(cl_command_queue queue, cl_uint count, const cl_event *events)
{
    ICD_ENTER;
    if (count == 0 || !events)
        return icd_refuse(CL_INVALID_VALUE, "the list of events is empty");
    cl_int code = enqueue_empty(queue, CL_COMMAND_BARRIER, &(icd_events){count, events});
    return code == CL_INVALID_EVENT_WAIT_LIST ? CL_INVALID_EVENT : code;
}

/* There is nowhere else for a buffer to be. */
cl_int clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint count, const cl_mem *buffers,
                                  cl_ulong flags, ICD_EVENTS)
{
    ICD_ENTER;
    ICD_TRY(icd_check(ICD_QUEUE, queue));
    if (count == 0 || !buffers)
        return icd_refuse(CL_INVALID_VALUE, "the list of buffers is empty");
    if (flags & ~(cl_ulong)(CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED))
        return icd_refuse(CL_INVALID_VALUE, "the flags, %#zx, have unknown bits", (size_t)flags);
    for (cl_uint i = 0; i < count; i++)
        ICD_TRY(icd_check_in(queue->object.context, ICD_BUFFER, buffers[i]));
    return enqueue_empty(queue, CL_COMMAND_MIGRATE_MEM_OBJECTS, ICD_THESE_EVENTS);
}
