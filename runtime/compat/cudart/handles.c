/* Which streams, events, graphs and pools exist, and where the latest ones were destroyed. */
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
    static const char *const names[][2] = {
        [CUDART_STREAM] = {"stream", "cudaStreamCreate"},
        [CUDART_EVENT] = {"event", "cudaEventCreate"},
        [CUDART_GRAPH] = {"graph", "cudaGraphCreate() or cudaStreamEndCapture"},
        [CUDART_NODE] = {"node", "a function such as cudaGraphAddKernelNode"},
        [CUDART_EXECUTABLE] = {"executable graph", "cudaGraphInstantiate"},
        [CUDART_POOL] = {"pool", "cudaDeviceGetDefaultMemPool() or cudaMemPoolCreate"},
    };
    cudaError_t error =
        type <= CUDART_EVENT ? cudaErrorInvalidResourceHandle : cudaErrorInvalidValue;
    kb_handle_state state = kb_handle_table_find(&handles, type, handle);
    if (state == KB_LIVE_HANDLE)
        return cudaSuccess;
    if (state == KB_UNKNOWN_HANDLE)
        return CUDART_MISTAKE(error, KB_CAUSE_HANDLE_NOT_CREATED,
                              .subject = kb_say("%s", names[type][0]),
                              .other_call = kb_say("%s", names[type][1]));
    kb_compat_site site = ((const cudart_handle *)handle)->destroyed;
    return CUDART_MISTAKE(error, KB_CAUSE_HANDLE_DESTROYED, .subject = kb_say("%s", names[type][0]),
                          .other_line = kb_line_at(site.file, site.line));
}
