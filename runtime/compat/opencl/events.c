/* Events, their callbacks and their modelled times. */
#include <stdlib.h>

#include "compat/opencl/commands.h"

/* Programs take a time of 0 for a failure. */
static kb_sim_timeline timeline = {.free_at[KB_LANE_HOST] = 1000};

static void destroy(void *object)
{
    cl_event event = object;
    free(event->callbacks);
    icd_drop(event->queue);
}

cl_event icd_new_event(cl_context context, cl_command_queue queue, cl_uint command)
{
    cl_event event = icd_new(ICD_EVENT, sizeof *event, context, destroy);
    event->queue = icd_hold(queue);
    event->command = command;
    event->status = queue ? CL_QUEUED : CL_SUBMITTED;
    event->queued = timeline.free_at[KB_LANE_HOST];
    return event;
}

void icd_place_in_time(cl_event event)
{
    if (event->timer)
        event->lacks_time = kb_event_microseconds(event->timer, &event->microseconds) != KB_OK;
    double ready = event->queued;
    for (size_t i = 0; i < event->after_count; i++)
        ready = KB_MAX(ready, event->after[i]->end);
    kb_span span = {.start = ready, .end = ready};
    if (event->engine != KB_LANE_HOST)
        span = kb_sim_timeline_add(&timeline, event->engine, ready, event->microseconds);
    event->start = span.start;
    event->end = span.end;
    kb_sim_timeline_add(&timeline, KB_LANE_HOST, span.end, 0); /* the host has waited for it */
}

void icd_post_callbacks(cl_event event)
{
    bool is_done = event->status <= CL_COMPLETE;
    size_t kept = 0;
    bool must_see = false;
    icd_hold(event);
    for (size_t i = 0; i < event->callback_count; i++) {
        icd_callback callback = event->callbacks[i];
        if (event->status > callback.status) {
            event->callbacks[kept++] = callback;
            continue;
        }
        must_see |= is_done && callback.status == CL_COMPLETE;
        callback.status = event->status < 0 ? event->status : callback.status;
        icd_post(callback);
    }
    event->callback_count = kept;
    if (must_see)
        icd_see(event);
    icd_drop(event);
}

cl_int clSetEventCallback(cl_event event, cl_int status, icd_event_callback function, void *data)
{
    ICD_ENTER;
    ICD_TRY(icd_check(ICD_EVENT, event));
    if (!function || status < CL_COMPLETE || status > CL_SUBMITTED)
        return icd_refuse(CL_INVALID_VALUE, "it needs a function, and a status of CL_SUBMITTED, "
                                            "CL_RUNNING or CL_COMPLETE");
    *KB_PUSH(event->callbacks, event->callback_count) = (icd_callback){.on_event = function,
                                                                       .object = event,
                                                                       .data = data,
                                                                       .status = status,
                                                                       .holds_object = true};
    icd_post_callbacks(event);
    return CL_SUCCESS;
}

cl_event clCreateUserEvent(cl_context context, cl_int *code)
{
    ICD_ENTER;
    cl_int outcome = icd_check(ICD_CONTEXT, context);
    cl_event made = outcome == CL_SUCCESS ? icd_new_event(context, NULL, CL_COMMAND_USER) : NULL;
    return icd_result(outcome, &made, code);
}

cl_int clSetUserEventStatus(cl_event event, cl_int status)
{
    ICD_ENTER;
    ICD_TRY(icd_check(ICD_EVENT, event));
    if (event->queue)
        return icd_refuse(CL_INVALID_EVENT, "the event is a command's, not a user event");
    if (status > CL_COMPLETE)
        return icd_refuse(CL_INVALID_VALUE, "the status must be CL_COMPLETE or negative");
    if (event->is_seen)
        return icd_refuse(CL_INVALID_OPERATION, "the event's status has been set already");
    event->status = status;
    event->is_seen = true;
    event->end = timeline.free_at[KB_LANE_HOST];
    icd_post_callbacks(event);
    icd_advance();
    return CL_SUCCESS;
}

cl_int clWaitForEvents(cl_uint count, const cl_event *events)
{
    ICD_ENTER;
    icd_note_wait();
    if (count == 0 || !events)
        return icd_refuse(CL_INVALID_VALUE, "the list of events is empty");
    ICD_TRY(icd_check(ICD_EVENT, events[0]));
    for (cl_uint i = 1; i < count; i++)
        ICD_TRY(icd_check_in(events[0]->object.context, ICD_EVENT, events[i]));
    cl_int code = CL_SUCCESS;
    for (cl_uint i = 0; i < count; i++) /* a callback may release one meanwhile */
        icd_hold(events[i]);
    for (cl_uint i = 0; i < count; i++) {
        cl_int outcome = icd_wait(events[i]);
        code = code ? code : outcome;
    }
    for (cl_uint i = 0; i < count; i++)
        icd_drop(events[i]);
    return code;
}

cl_int clRetainEvent(cl_event event)
{
    ICD_ENTER;
    return icd_retain(ICD_EVENT, event);
}

cl_int clReleaseEvent(cl_event event)
{
    ICD_ENTER;
    return icd_release(ICD_EVENT, event);
}

cl_int clGetEventInfo(cl_event event, ICD_QUERY)
{
    ICD_ENTER;
    const icd_query *query = ICD_THIS_QUERY;
    ICD_TRY(icd_check(ICD_EVENT, event));
    switch (name) {
    case CL_EVENT_COMMAND_QUEUE:
        return ICD_ANSWER(query, void *, icd_lend(event->queue));
    case CL_EVENT_CONTEXT:
        return ICD_ANSWER(query, void *, icd_lend(event->object.context));
    case CL_EVENT_COMMAND_TYPE:
        return ICD_ANSWER(query, cl_uint, event->command);
    case CL_EVENT_REFERENCE_COUNT:
        return ICD_ANSWER(query, cl_uint, event->object.references);
    case CL_EVENT_COMMAND_EXECUTION_STATUS:
        icd_count_wait();
        if (event->status <= CL_COMPLETE) /* to learn that is as good as to wait */
            icd_see(event);
        return ICD_ANSWER(query, cl_int, event->status);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_int check_has_times(cl_event event)
{
    cl_int code = CL_PROFILING_INFO_NOT_AVAILABLE;
    if (!event->queue)
        return icd_refuse(code, "a user event has no times");
    if (!(event->queue->properties & CL_QUEUE_PROFILING_ENABLE))
        return icd_refuse(code, "the queue was created without CL_QUEUE_PROFILING_ENABLE");
    if (!event->is_seen || event->status != CL_COMPLETE)
        return icd_refuse(code, "the command may not have ended; call clWaitForEvents() first");
    if (event->waits && event->waits == icd_wait_count())
        KB_COMPAT_REPORT(icd_line_of(icd_here()), KB_CAUSE_WRITE_TIMED_EARLY,
                         .call = kb_say("%s", icd_function()));
    return event->lacks_time ? icd_unsupported(code, "modelling this launch's time") : CL_SUCCESS;
}

cl_int clGetEventProfilingInfo(cl_event event, ICD_QUERY)
{
    ICD_ENTER;
    ICD_TRY(icd_check(ICD_EVENT, event));
    ICD_TRY(check_has_times(event));
    if (name < CL_PROFILING_COMMAND_QUEUED || name > CL_PROFILING_COMMAND_COMPLETE)
        return CL_INVALID_VALUE;
    const double times[] = {event->queued, event->queued, event->start, event->end, event->end};
    kb_compat_say_modelled();
    return ICD_ANSWER(ICD_THIS_QUERY, cl_ulong,
                      (cl_ulong)(1000 * times[name - CL_PROFILING_COMMAND_QUEUED]));
}
