/* Which streams and events exist, and where the latest ones were destroyed. */
#include "compat/cudart/cudart.h"

static kb_handle_table handles = {.keep = 1 << 16};

void *cudart_new_handle(cudart_handle_type type, size_t size)
{
    return kb_handle_table_add(&handles, type, size);
}

void cudart_destroy_handle(cudart_handle *handle)
{
    handle->destroyed = cudart_current_call()->site;
    kb_handle_table_retire(&handles, handle);
}

cudaError_t cudart_check_handle(cudart_handle_type type, const void *handle)
{
    bool is_stream = type == CUDART_STREAM;
    kb_handle_state state = kb_handle_table_find(&handles, type, handle);
    if (state == KB_LIVE_HANDLE)
        return cudaSuccess;
    if (state == KB_UNKNOWN_HANDLE)
        return CUDART_MISTAKE(cudaErrorInvalidResourceHandle,
                              is_stream ? KB_CAUSE_STREAM_NOT_CREATED : KB_CAUSE_EVENT_NOT_CREATED,
                              0);
    kb_compat_site site = ((const cudart_handle *)handle)->destroyed;
    return CUDART_MISTAKE(cudaErrorInvalidResourceHandle, KB_CAUSE_HANDLE_DESTROYED,
                          .subject = kb_say(is_stream ? "stream" : "event"),
                          .other_line = kb_line_at(site.file, site.line));
}
