/* Stream capture: the calls on a stream, and on those that join it, become a graph's steps. */
#include <pthread.h>

#include "compat/cudart/graphs.h"

typedef struct capture {
    uint64_t number;
    cudaGraph_t graph;
    cudaStream_t origin;
    cudaStreamCaptureMode mode;
    pthread_t thread;
    bool is_spoiled;
} capture;

/* A stream that is capturing. */
typedef struct {
    cudaStream_t stream;
    capture *capture;
    bool is_blocking;
    cudart_indices last; /* what its next step follows */
} member;

static member *members;
static size_t member_count;

static bool is_legacy(cudaStream_t stream)
{
    return !stream || stream == cudaStreamLegacy;
}

static member *member_for(cudaStream_t stream)
{
    for (size_t i = 0; i < member_count; i++)
        if (members[i].stream == stream &&
            (stream != cudaStreamPerThread ||
             pthread_equal(members[i].capture->thread, pthread_self())))
            return &members[i];
    return NULL;
}

static capture *capture_of(const cudart_captured_mark *mark)
{
    for (size_t i = 0; i < member_count; i++)
        if (members[i].capture->number == mark->capture)
            return members[i].capture;
    return NULL;
}

static cudaError_t spoil(capture *c, cudaError_t error, const char *why)
{
    c->is_spoiled = true;
    return cudart_refuse(error, "%s, and that spoils the capture", why);
}

static cudaError_t join(cudaStream_t stream, capture *c)
{
    unsigned flags = 0;
    kb_compat_site site = cudart_current_call()->site;
    CUDART_TRY(cudaStreamGetFlags(stream, &flags, (kb_cuda_site){site.file, site.line}));
    *KB_PUSH(members, member_count) = (member){stream, c, !(flags & cudaStreamNonBlocking)};
    return cudaSuccess;
}

bool cudart_is_capturing(cudaStream_t stream)
{
    return member_for(stream);
}

bool cudart_is_captured(const cudart_captured_mark *mark)
{
    return capture_of(mark);
}

cudaError_t cudart_capture(cudaStream_t stream, cudart_step step)
{
    member *m = member_for(stream);
    step.after = m->last;
    m->last = (cudart_indices){0};
    cudart_indices_add(&m->last, cudart_add_step(m->capture->graph, step));
    return m->capture->is_spoiled ? cudart_fail(cudaErrorStreamCaptureInvalidated) : cudaSuccess;
}

cudaError_t cudart_capture_mark(cudaStream_t stream, cudart_captured_mark *out)
{
    const member *m = member_for(stream);
    out->capture = m->capture->number;
    cudart_indices_merge(&out->steps, &m->last);
    return m->capture->is_spoiled ? cudart_fail(cudaErrorStreamCaptureInvalidated) : cudaSuccess;
}

cudaError_t cudart_capture_wait(cudaStream_t stream, const cudart_captured_mark *mark)
{
    capture *c = capture_of(mark);
    const member *m = member_for(stream);
    if (!c)
        return spoil(m->capture, cudaErrorStreamCaptureIsolation,
                     "the event was recorded outside the stream's capture");
    if (m && m->capture != c)
        return spoil(m->capture, cudaErrorStreamCaptureMerge, "the event is of another capture");
    if (is_legacy(stream))
        return spoil(c, cudaErrorStreamCaptureImplicit, "the default stream cannot join a capture");
    if (!m)
        CUDART_TRY(join(stream, c));
    cudart_indices_merge(&member_for(stream)->last, &mark->steps);
    return cudaSuccess;
}

cudaError_t cudart_check_uncaptured(cudaStream_t stream)
{
    if (member_for(stream))
        return cudart_unsupported(kb_say("capturing %s", cudart_current_call()->name).text);
    for (size_t i = 0; is_legacy(stream) && i < member_count; i++)
        if (members[i].is_blocking)
            return spoil(members[i].capture, cudaErrorStreamCaptureImplicit,
                         "it uses the default stream, which would wait for one that is capturing");
    return cudaSuccess;
}

cudaError_t cudart_check_may_wait(cudaStream_t stream)
{
    const member *m = member_for(stream);
    return m ? spoil(m->capture, cudaErrorStreamCaptureUnsupported,
                     "it waits for a stream that is capturing")
             : cudart_check_uncaptured(stream);
}

cudaError_t cudart_check_may_wait_for(const cudart_captured_mark *mark)
{
    capture *c = capture_of(mark);
    return c ? spoil(c, cudaErrorCapturedEvent, "it waits for an event of a capture") : cudaSuccess;
}

cudaError_t cudart_check_no_capture(bool even_if_relaxed)
{
    for (size_t i = 0; i < member_count; i++) {
        capture *c = members[i].capture;
        if (even_if_relaxed || c->mode == cudaStreamCaptureModeGlobal ||
            (c->mode == cudaStreamCaptureModeThreadLocal &&
             pthread_equal(c->thread, pthread_self())))
            return spoil(c, cudaErrorStreamCaptureUnsupported,
                         "it is called while a stream is capturing");
    }
    return cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode, kb_cuda_site at)
{
    static uint64_t captures;
    CUDART_CALL(at);
    if (is_legacy(stream))
        return cudart_refuse(cudaErrorStreamCaptureUnsupported,
                             "the default stream cannot capture; create another");
    if (member_for(stream))
        return cudart_refuse(cudaErrorIllegalState, "the stream is capturing already");
    CUDART_TRY(join(stream, NULL));
    capture *c = members[member_count - 1].capture = kb_alloc(1, sizeof *c);
    *c = (capture){++captures, cudart_new_handle(CUDART_GRAPH, sizeof *c->graph), stream, mode,
                   pthread_self()};
    return cudaSuccess;
}

/* A captured step follows only earlier ones, so one pass backwards finds all that the end follows.
 */
static bool follows_all(const member *origin)
{
    cudaGraph_t graph = origin->capture->graph;
    bool *is_followed = kb_alloc(graph->count + 1, sizeof *is_followed), are_all = true;
    for (size_t i = 0; i < origin->last.count; i++)
        is_followed[origin->last.items[i]] = true;
    for (size_t i = graph->count; are_all && i-- > 0;) {
        are_all = is_followed[i];
        for (size_t e = 0; e < graph->steps[i].after.count; e++)
            is_followed[graph->steps[i].after.items[e]] = true;
    }
    free(is_followed);
    return are_all;
}

static void disband(const capture *c)
{
    for (size_t i = member_count; i-- > 0;)
        if (members[i].capture == c) {
            cudart_indices_free(&members[i].last);
            members[i] = members[--member_count];
        }
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *out, kb_cuda_site at)
{
    CUDART_CALL(at);
    const member *m = member_for(stream);
    if (!m)
        return cudart_refuse(cudaErrorIllegalState, "the stream is not capturing");
    capture *c = m->capture;
    if (c->origin != stream)
        return spoil(c, cudaErrorStreamCaptureUnmatched, "the capture began in another stream");
    cudaError_t error = cudaSuccess;
    if (c->is_spoiled)
        error = cudart_fail(cudaErrorStreamCaptureInvalidated);
    else if (!follows_all(m))
        error = cudart_refuse(cudaErrorStreamCaptureUnjoined,
                              "another stream's captured work has not been joined; record an event "
                              "after it, and make this stream wait for that");
    disband(c);
    if (error != cudaSuccess || !out)
        cudaGraphDestroy(c->graph, at);
    if (out)
        *out = error == cudaSuccess ? c->graph : NULL;
    free(c);
    return error;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *out,
                                  kb_cuda_site at)
{
    CUDART_CALL(at);
    const member *m = member_for(stream);
    CUDART_TRY(cudart_check_out(out));
    *out = !m                       ? cudaStreamCaptureStatusNone
           : m->capture->is_spoiled ? cudaStreamCaptureStatusInvalidated
                                    : cudaStreamCaptureStatusActive;
    return cudaSuccess;
}
