/* Allocating and freeing. */
#include "compat/cudart/graphs.h"

enum { PITCH_ALIGNMENT = 512 };

cudaError_t cudart_allocate_into(cudart_memory memory, void **out, size_t size)
{
    cudart_allocation *made = NULL;
    if (!out)
        return cudart_refuse(cudaErrorInvalidValue,
                             "its first argument is null; pass the pointer's address, with &");
    CUDART_TRY(cudart_check_host_range((const char *)out, sizeof *out, KB_WRITES));
    *out = NULL;
    if (size > 0)
        CUDART_TRY(cudart_allocate(memory, size, NULL, NULL, &made));
    *out = made ? made->start : NULL;
    return cudaSuccess;
}

static cudaError_t allocate(cudart_memory memory, void **out, size_t size)
{
    CUDART_TRY(cudart_check_no_capture(false));
    return cudart_allocate_into(memory, out, size);
}

cudaError_t cudaMalloc(void **out, size_t size, kb_cuda_site at)
{
    CUDART_CALL(at);
    return allocate(CUDART_DEVICE, out, size);
}

static cudaError_t allocate_rows(void **out, size_t *pitch, size_t width, size_t rows)
{
    size_t size = 0;
    CUDART_TRY(cudart_check_out(pitch));
    *pitch = kb_groups_for(width, PITCH_ALIGNMENT) * PITCH_ALIGNMENT;
    bool overflows = *pitch < width || __builtin_mul_overflow(*pitch, rows, &size);
    CUDART_TRY(allocate(CUDART_DEVICE, out, overflows ? SIZE_MAX : size));
    cudart_allocation *made = cudart_find(*out);
    if (made) {
        made->pitch = *pitch;
        made->row_size = width;
    }
    return cudaSuccess;
}

cudaError_t cudaMallocPitch(void **out, size_t *pitch, size_t width, size_t height, kb_cuda_site at)
{
    CUDART_CALL(at);
    return allocate_rows(out, pitch, width, height);
}

cudaError_t cudaMalloc3D(cudaPitchedPtr *out, cudaExtent extent, kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_out(out));
    *out = make_cudaPitchedPtr(NULL, 0, extent.width, extent.height);
    return allocate_rows(&out->ptr, &out->pitch, extent.width, extent.height * extent.depth);
}

cudaError_t cudaMallocManaged(void **out, size_t size, unsigned flags, kb_cuda_site at)
{
    CUDART_CALL(at);
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost)
        return cudart_refuse(cudaErrorInvalidValue, "its flags are %u", flags);
    return allocate(CUDART_MANAGED, out, size);
}

cudaError_t cudaMallocHost(void **out, size_t size, kb_cuda_site at)
{
    CUDART_CALL(at);
    return allocate(CUDART_PINNED, out, size);
}

cudaError_t cudaHostAlloc(void **out, size_t size, unsigned flags, kb_cuda_site at)
{
    CUDART_CALL(at);
    if (flags > (cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined))
        return cudart_refuse(cudaErrorInvalidValue, "its flags are %u", flags);
    return allocate(CUDART_PINNED, out, size);
}

static bool overlaps_an_allocation(const char *start, size_t size)
{
    const cudart_allocation *other;
    for (size_t i = 0; (other = cudart_allocation_at(i)); i++)
        if ((uintptr_t)other->start - other->margin < (uintptr_t)start + size &&
            (uintptr_t)start < (uintptr_t)other->start + other->size + other->margin)
            return true;
    return false;
}

cudaError_t cudaHostRegister(void *host, size_t size, unsigned flags, kb_cuda_site at)
{
    CUDART_CALL(at);
    (void)flags;
    cudart_allocation *made = NULL;
    if (!host || size == 0)
        return cudart_refuse(cudaErrorInvalidValue, "there is no memory to register");
    if (overlaps_an_allocation(host, size))
        return cudart_refuse(cudaErrorHostMemoryAlreadyRegistered,
                             "CUDA already knows those bytes");
    CUDART_TRY(cudart_check_host_range(host, size, KB_REGISTERS));
    return cudart_allocate(CUDART_REGISTERED, size, host, "the registered memory", &made);
}

cudaError_t cudaHostUnregister(void *host, kb_cuda_site at)
{
    CUDART_CALL(at);
    cudart_allocation *found = cudart_find(host);
    if (!found || found->memory != CUDART_REGISTERED || found->start != host)
        return cudart_refuse(cudaErrorHostMemoryNotRegistered, "that pointer was not registered");
    CUDART_TRY(cudart_finish_device());
    cudart_release(found);
    return cudaSuccess;
}

cudaError_t cudaHostGetDevicePointer(void **out, void *host, unsigned flags, kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_out(out));
    const cudart_allocation *found = cudart_find(host);
    if (!found || !found->buffer || !cudart_host_may_touch(found) || flags != 0)
        return cudart_refuse(cudaErrorInvalidValue,
                             "it takes memory from cudaHostAlloc() or cudaHostRegister(), and 0");
    *out = host;
    return cudaSuccess;
}

static cudaError_t check_free(const cudart_allocation *found, const char *pointer, bool is_pinned)
{
    kb_cause cause = KB_CAUSE_FREES_INSIDE;
    if (!found)
        return CUDART_MISTAKE(cudaErrorInvalidValue, KB_CAUSE_FREES_UNKNOWN, 0);
    if (!found->buffer)
        cause = KB_CAUSE_FREES_TWICE;
    else if (is_pinned ? found->memory != CUDART_PINNED
                       : found->memory != CUDART_DEVICE && found->memory != CUDART_MANAGED)
        cause = KB_CAUSE_FREES_OTHER_MEMORY;
    else if (pointer == found->start)
        return cudaSuccess;
    return CUDART_MISTAKE(cudaErrorInvalidValue, cause, .object = cudart_describe(found),
                          .offset = pointer - found->start);
}

static cudaError_t wait_and_free(void *pointer, bool is_pinned)
{
    if (!pointer)
        return cudaSuccess;
    CUDART_TRY(cudart_check_no_capture(false));
    CUDART_TRY(cudart_finish_device());
    cudart_allocation *found = cudart_find(pointer);
    CUDART_TRY(check_free(found, pointer, is_pinned));
    cudart_release(found);
    return cudaSuccess;
}

cudaError_t cudaFree(void *pointer, kb_cuda_site at)
{
    CUDART_CALL(at);
    return wait_and_free(pointer, false);
}

cudaError_t cudaFreeHost(void *pointer, kb_cuda_site at)
{
    CUDART_CALL(at);
    return wait_and_free(pointer, true);
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream, kb_cuda_site at)
{
    CUDART_CALL(at);
    kb_queue *queue = NULL;
    cudart_allocation *found = cudart_find(pointer);
    CUDART_TRY(cudart_begin_command(stream, &queue));
    if (!pointer)
        return cudaSuccess;
    CUDART_TRY(check_free(found, pointer, false));
    cudart_release(found);
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total, kb_cuda_site at)
{
    CUDART_CALL(at);
    const kb_device *dev = kb_compat_device();
    if (available)
        *available = dev->info.global_memory - dev->allocated;
    if (total)
        *total = dev->info.global_memory;
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *out, const void *pointer,
                                     kb_cuda_site at)
{
    static const cudaMemoryType types[] = {
        [CUDART_DEVICE] = cudaMemoryTypeDevice,   [CUDART_VARIABLE] = cudaMemoryTypeDevice,
        [CUDART_MANAGED] = cudaMemoryTypeManaged, [CUDART_PINNED] = cudaMemoryTypeHost,
        [CUDART_REGISTERED] = cudaMemoryTypeHost, [CUDART_MANAGED_VARIABLE] = cudaMemoryTypeManaged,
    };
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_out(out));
    const cudart_allocation *found = cudart_find(pointer);
    void *same = (void *)pointer;
    if (found && found->buffer && (size_t)((const char *)pointer - found->start) < found->size)
        *out = (cudaPointerAttributes){types[found->memory], 0, same,
                                       cudart_host_may_touch(found) ? same : NULL};
    else
        *out = (cudaPointerAttributes){cudaMemoryTypeUnregistered, cudaInvalidDeviceId, NULL, same};
    return cudaSuccess;
}

/* Where managed pages live is not modelled, so the three hints below only have their arguments
 * checked. */
static cudaError_t check_hint(const char *pointer, size_t size, int device)
{
    const cudart_allocation *found = cudart_find(pointer);
    if (device != cudaCpuDeviceId)
        CUDART_TRY(cudart_check_device(device));
    if (found && !found->buffer)
        return cudart_use_after_free(found, "the pointer");
    if (!found || (found->memory != CUDART_MANAGED && found->memory != CUDART_MANAGED_VARIABLE))
        return cudart_refuse(cudaErrorInvalidValue, "it takes managed memory");
    size_t offset = (size_t)(pointer - found->start);
    if (offset > found->size || size > found->size - offset)
        return cudart_refuse(cudaErrorInvalidValue, "%zu bytes pass the end of %s (%zu bytes)",
                             size, found->name, found->size);
    return cudaSuccess;
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, int device, cudaStream_t stream,
                                 kb_cuda_site at)
{
    CUDART_CALL(at);
    kb_queue *queue = NULL;
    CUDART_TRY(cudart_begin_command(stream, &queue));
    return check_hint(pointer, size, device);
}

cudaError_t cudaMemAdvise(const void *pointer, size_t size, cudaMemoryAdvise advice, int device,
                          kb_cuda_site at)
{
    CUDART_CALL(at);
    return check_hint(pointer, size, advice <= cudaMemAdviseUnsetReadMostly ? 0 : device);
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t size,
                                     unsigned flags, kb_cuda_site at)
{
    CUDART_CALL(at);
    (void)flags;
    kb_queue *queue = NULL;
    CUDART_TRY(cudart_begin_command(stream, &queue));
    return check_hint(pointer, size, 0);
}
