/* An event is a mark in a queue, and its time is the modelled timeline's. */
#include "compat/cudart/graphs.h"
#include "core/core.h"
#include "sim/sim.h"

typedef struct CUevent_st {
    cudart_handle handle;
    kb_event *mark; /* NULL until it is recorded */
    unsigned flags;
    cudart_captured_mark captured;
} event_state;

static size_t stopwatches; /* recorded events that have a time */

bool cudart_wants_times(void)
{
    return stopwatches > 0;
}

static bool has_time(const event_state *event)
{
    return event->mark && !(event->flags & cudaEventDisableTiming);
}

static cudaError_t create(cudaEvent_t *out, unsigned flags)
{
    CUDART_TRY(cudart_check_out(out));
    if (flags > (cudaEventBlockingSync | cudaEventDisableTiming))
        return cudart_refuse(cudaErrorInvalidValue, "its flags are %u", flags);
    *out = cudart_new_handle(CUDART_EVENT, sizeof **out);
    (*out)->flags = flags;
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *out, kb_cuda_site at)
{
    CUDART_CALL(at);
    return create(out, cudaEventDefault);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *out, unsigned flags, kb_cuda_site at)
{
    CUDART_CALL(at);
    return create(out, flags);
}

static void drop_mark(event_state *event)
{
    stopwatches -= has_time(event);
    kb_event_destroy(event->mark);
    event->mark = NULL;
    cudart_indices_free(&event->captured.steps);
    event->captured.capture = 0;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream, kb_cuda_site at)
{
    CUDART_CALL(at);
    kb_queue *queue = NULL;
    CUDART_TRY(cudart_check_handle(CUDART_EVENT, event));
    if (cudart_is_capturing(stream)) {
        drop_mark(event);
        return cudart_capture_mark(stream, &event->captured);
    }
    CUDART_TRY(cudart_begin_command(stream, &queue));
    drop_mark(event);
    CUDART_TRY(cudart_settle(kb_queue_mark(queue, &event->mark)));
    stopwatches += has_time(event);
    return cudaSuccess;
}

static cudaError_t wait_for(cudaEvent_t event)
{
    CUDART_TRY(cudart_check_handle(CUDART_EVENT, event));
    CUDART_TRY(cudart_check_may_wait_for(&event->captured));
    if (event->mark)
        CUDART_TRY(cudart_settle(kb_event_wait(event->mark)));
    return cudart_show_fault();
}

cudaError_t cudaEventSynchronize(cudaEvent_t event, kb_cuda_site at)
{
    CUDART_CALL(at);
    return wait_for(event);
}

/* The work has been done already, and a program that is told so may rely on it. */
cudaError_t cudaEventQuery(cudaEvent_t event, kb_cuda_site at)
{
    CUDART_CALL(at);
    return wait_for(event);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags,
                                kb_cuda_site at)
{
    CUDART_CALL(at);
    (void)flags;
    kb_queue *queue = NULL;
    CUDART_TRY(cudart_check_handle(CUDART_EVENT, event));
    if (cudart_is_capturing(stream) && !event->mark && !event->captured.capture)
        return cudaSuccess;
    if (cudart_is_capturing(stream) || cudart_is_captured(&event->captured))
        return cudart_capture_wait(stream, &event->captured);
    CUDART_TRY(cudart_begin_command(stream, &queue));
    return event->mark ? cudart_settle(kb_queue_wait(queue, event->mark)) : cudaSuccess;
}

static cudaError_t time_of(cudaEvent_t event, double *microseconds)
{
    CUDART_TRY(cudart_check_handle(CUDART_EVENT, event));
    if (!has_time(event))
        return cudart_refuse(cudaErrorInvalidResourceHandle, "%s",
                             event->mark ? "an event was made with cudaEventDisableTiming"
                                         : "an event was never recorded");
    if (kb_compat_is_local() && kb_sim_is_pending(event->mark)) {
        CUDART_MISTAKE(cudaSuccess, KB_CAUSE_EVENT_PENDING, 0);
        return cudaErrorNotReady; /* which is never kept as the last error */
    }
    return cudart_settle(kb_event_end(event->mark, microseconds));
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end,
                                 kb_cuda_site at)
{
    CUDART_CALL(at);
    double first = 0, last = 0;
    CUDART_TRY(cudart_check_out(milliseconds));
    CUDART_TRY(time_of(start, &first));
    CUDART_TRY(time_of(end, &last));
    kb_compat_say_modelled();
    *milliseconds = (float)((last - first) / 1e3);
    return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event, kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_handle(CUDART_EVENT, event));
    drop_mark(event);
    cudart_destroy_handle(&event->handle);
    return cudaSuccess;
}
