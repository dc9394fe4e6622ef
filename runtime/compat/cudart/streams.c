/* A stream is a queue. The default stream waits for every blocking one, and they for it. */
#include <string.h>

#include "compat/cudart/graphs.h"
#include "core/core.h"

/* A driver's queue is finite too; waiting keeps the list of unfinished commands short. */
enum { MOST_UNFINISHED = 4096, MOST_STAGED = 64 << 20, MOST_RETIRED = 64 };

typedef struct CUstream_st {
    cudart_handle handle;
    kb_queue *queue;
    unsigned flags;
    uint64_t commands;
    uint64_t followed;            /* the default stream's commands that it waits for */
    uint64_t followed_by_default; /* and the other way round */
    struct CUstream_st *next;
} stream_state;

static stream_state default_stream, *live;
static _Thread_local stream_state *own_stream; /* cudaStreamPerThread: an ordinary blocking one */
static size_t unfinished;

/* Destroyed streams and staged bytes, which are kept for commands that may be unfinished. */
static stream_state *retired[MOST_RETIRED];
static void **staged;
static size_t retired_count, staged_count, staged_size;

static cudaError_t create(cudaStream_t *out, unsigned flags);

static cudaError_t find_stream(cudaStream_t handle, stream_state **out)
{
    default_stream.queue = kb_compat_device()->own_queue;
    *out = &default_stream;
    if (!handle || handle == cudaStreamLegacy)
        return cudaSuccess;
    if (handle == cudaStreamPerThread && !own_stream)
        CUDART_TRY(create(&own_stream, cudaStreamDefault));
    handle = handle == cudaStreamPerThread ? own_stream : handle;
    *out = handle;
    return cudart_check_handle(CUDART_STREAM, handle);
}

static cudaError_t follow(const stream_state *waiter, const stream_state *other, uint64_t *followed)
{
    if (*followed == other->commands || ((waiter->flags | other->flags) & cudaStreamNonBlocking))
        return cudaSuccess;
    *followed = other->commands;
    kb_event *mark = NULL;
    kb_status status = kb_queue_mark(other->queue, &mark);
    if (status == KB_OK)
        status = kb_queue_wait(waiter->queue, mark);
    kb_event_destroy(mark);
    return cudart_settle(status);
}

static cudaError_t follow_others(stream_state *stream)
{
    if (stream != &default_stream)
        return follow(stream, &default_stream, &stream->followed);
    for (stream_state *other = live; other; other = other->next)
        CUDART_TRY(follow(stream, other, &other->followed_by_default));
    return cudaSuccess;
}

static void free_retired(void)
{
    while (retired_count > 0) {
        stream_state *stream = retired[--retired_count];
        kb_queue_destroy(stream->queue);
        KB_UNLINK(live, stream);
        free(stream);
    }
}

/* All commands have ended. */
static void become_idle(void)
{
    unfinished = staged_size = 0;
    free_retired();
    while (staged_count > 0)
        free(staged[--staged_count]);
}

const char *cudart_stage(const char *bytes, size_t size)
{
    bool fits = size <= MOST_STAGED - staged_size && unfinished < MOST_UNFINISHED;
    void *copy = fits ? malloc(size) : NULL;
    if (!copy)
        return NULL;
    staged_size += size;
    staged = (void **)kb_grow((void *)staged, staged_count, sizeof *staged);
    return staged[staged_count++] = memcpy(copy, bytes, size);
}

cudaError_t cudart_begin_command(cudaStream_t handle, kb_queue **out)
{
    stream_state *stream = NULL;
    CUDART_TRY(find_stream(handle, &stream));
    CUDART_TRY(cudart_check_uncaptured(handle));
    if (unfinished == MOST_UNFINISHED)
        CUDART_TRY(cudart_finish_device());
    CUDART_TRY(follow_others(stream));
    stream->commands++;
    unfinished++;
    *out = stream->queue;
    return cudaSuccess;
}

cudaError_t cudart_finish_stream(cudaStream_t handle)
{
    stream_state *stream = NULL;
    CUDART_TRY(find_stream(handle, &stream));
    CUDART_TRY(cudart_check_may_wait(handle));
    cudart_trim_pools();
    if (stream == &default_stream)
        CUDART_TRY(follow_others(stream));
    CUDART_TRY(cudart_settle(kb_queue_finish(stream->queue)));
    if (!live)
        become_idle();
    return cudart_show_fault();
}

cudaError_t cudart_finish_device(void)
{
    CUDART_TRY(cudart_settle(kb_device_finish(kb_compat_device())));
    become_idle();
    cudart_trim_pools();
    return cudart_show_fault();
}

bool cudart_is_busy(void)
{
    return unfinished > 0;
}

static cudaError_t create(cudaStream_t *out, unsigned flags)
{
    kb_queue *queue = NULL;
    CUDART_TRY(cudart_check_out(out));
    if (flags > cudaStreamNonBlocking)
        return cudart_refuse(cudaErrorInvalidValue, "its flags are %u", flags);
    CUDART_TRY(cudart_settle(kb_queue_create(kb_compat_device(), &queue)));
    *out = cudart_new_handle(CUDART_STREAM, sizeof **out);
    **out = (stream_state){.queue = queue, .flags = flags, .next = live};
    live = *out;
    return cudaSuccess;
}

cudaError_t cudaStreamCreate(cudaStream_t *out, kb_cuda_site at)
{
    CUDART_CALL(at);
    return create(out, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *out, unsigned flags, kb_cuda_site at)
{
    CUDART_CALL(at);
    return create(out, flags);
}

/* CUDA clamps a priority to the device's range, which here has one level. */
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *out, unsigned flags, int priority,
                                         kb_cuda_site at)
{
    CUDART_CALL(at);
    (void)priority;
    return create(out, flags);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest, kb_cuda_site at)
{
    CUDART_CALL(at);
    if (least)
        *least = 0;
    if (greatest)
        *greatest = 0;
    return cudaSuccess;
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags, kb_cuda_site at)
{
    CUDART_CALL(at);
    stream_state *found = NULL;
    CUDART_TRY(cudart_check_out(flags));
    CUDART_TRY(find_stream(stream, &found));
    *flags = found->flags;
    return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream, kb_cuda_site at)
{
    CUDART_CALL(at);
    stream_state *found = NULL;
    CUDART_TRY(find_stream(stream, &found));
    if (found == &default_stream || found == own_stream)
        return cudart_refuse(cudaErrorInvalidResourceHandle, "the default stream always exists");
    /* It returns at once, and its commands go on. */
    if (retired_count == MOST_RETIRED)
        free_retired();
    stream_state *rest = retired[retired_count++] = kb_alloc(1, sizeof *rest);
    KB_UNLINK(live, found);
    *rest = *found;
    rest->next = live;
    live = rest;
    cudart_destroy_handle(&found->handle);
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream, kb_cuda_site at)
{
    CUDART_CALL(at);
    return cudart_finish_stream(stream);
}

/* The work has been done already, and a program that is told so may rely on it. */
cudaError_t cudaStreamQuery(cudaStream_t stream, kb_cuda_site at)
{
    CUDART_CALL(at);
    return cudart_finish_stream(stream);
}

/* A host function runs at once, after a wait for all that it follows. */
static cudaError_t reach_end_of(cudaStream_t stream)
{
    kb_queue *queue = NULL;
    CUDART_TRY(cudart_begin_command(stream, &queue));
    return cudart_finish_stream(stream);
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags, kb_cuda_site at)
{
    CUDART_CALL(at);
    if (!callback || flags != 0)
        return cudart_refuse(cudaErrorInvalidValue, "it takes a function, and flags of 0");
    CUDART_TRY(reach_end_of(stream));
    callback(stream, cudaSuccess, data);
    return cudaSuccess;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data,
                               kb_cuda_site at)
{
    CUDART_CALL(at);
    if (!function)
        return cudart_refuse(cudaErrorInvalidValue, "its function is null");
    if (cudart_is_capturing(stream))
        return cudart_capture(stream,
                              (cudart_step){cudaGraphNodeTypeHost, .call = {function, data}});
    CUDART_TRY(reach_end_of(stream));
    function(data);
    return cudaSuccess;
}
