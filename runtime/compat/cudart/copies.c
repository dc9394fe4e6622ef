/* The many spellings of a copy and of a fill. */
#include "compat/cudart/transfer.h"

static cudart_transfer flat(void *to, const void *from, size_t size, cudaMemcpyKind kind)
{
    return (cudart_transfer){{to}, {(char *)from}, size, 1, kind};
}

static cudaError_t copy_now(cudart_transfer transfer)
{
    return cudart_copy(&transfer);
}

static cudaError_t copy_in_stream(cudart_transfer transfer, cudaStream_t stream)
{
    transfer.stream = stream;
    transfer.is_async = true;
    return cudart_copy(&transfer);
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, cudaMemcpyKind kind,
                       kb_cuda_site at)
{
    CUDART_CALL(at);
    return copy_now(flat(to, from, size, kind));
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, cudaMemcpyKind kind,
                            cudaStream_t stream, kb_cuda_site at)
{
    CUDART_CALL(at);
    return copy_in_stream(flat(to, from, size, kind), stream);
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind, kb_cuda_site at)
{
    CUDART_CALL(at);
    return copy_now(
        (cudart_transfer){{to, to_pitch}, {(char *)from, from_pitch}, width, height, kind});
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind, cudaStream_t stream,
                              kb_cuda_site at)
{
    CUDART_CALL(at);
    return copy_in_stream(
        (cudart_transfer){{to, to_pitch}, {(char *)from, from_pitch}, width, height, kind}, stream);
}

cudart_rows cudart_slice_of(cudaPitchedPtr volume, cudaPos corner, size_t z)
{
    size_t row = (corner.z + z) * volume.ysize + corner.y;
    char *start = volume.ptr ? (char *)volume.ptr + row * volume.pitch + corner.x : NULL;
    return (cudart_rows){start, volume.pitch};
}

static cudaError_t copy_volume(const cudaMemcpy3DParms *copy, cudaStream_t stream, bool is_async)
{
    if (!copy || copy->srcArray || copy->dstArray)
        return cudart_refuse(cudaErrorInvalidValue, "start its parameters from {0}");
    for (size_t z = 0; z < copy->extent.depth; z++)
        CUDART_TRY(copy_now((cudart_transfer){cudart_slice_of(copy->dstPtr, copy->dstPos, z),
                                              cudart_slice_of(copy->srcPtr, copy->srcPos, z),
                                              copy->extent.width, copy->extent.height, copy->kind,
                                              stream, is_async}));
    return cudaSuccess;
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *copy, kb_cuda_site at)
{
    CUDART_CALL(at);
    return copy_volume(copy, NULL, false);
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *copy, cudaStream_t stream, kb_cuda_site at)
{
    CUDART_CALL(at);
    return copy_volume(copy, stream, true);
}

cudaError_t cudaMemset(void *to, int byte, size_t size, kb_cuda_site at)
{
    CUDART_CALL(at);
    return cudart_fill(&(cudart_transfer){.to = {to}, .width = size, .height = 1}, byte);
}

cudaError_t cudaMemsetAsync(void *to, int byte, size_t size, cudaStream_t stream, kb_cuda_site at)
{
    CUDART_CALL(at);
    cudart_transfer fill = {{to}, .width = size, .height = 1, .stream = stream, .is_async = true};
    return cudart_fill(&fill, byte);
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int byte, size_t width, size_t height,
                         kb_cuda_site at)
{
    CUDART_CALL(at);
    return cudart_fill(&(cudart_transfer){{to, pitch}, .width = width, .height = height}, byte);
}

cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int byte, size_t width, size_t height,
                              cudaStream_t stream, kb_cuda_site at)
{
    CUDART_CALL(at);
    cudart_transfer fill = {
        {to, pitch}, .width = width, .height = height, .stream = stream, .is_async = true};
    return cudart_fill(&fill, byte);
}

cudaError_t cudaMemset3D(cudaPitchedPtr to, int byte, cudaExtent extent, kb_cuda_site at)
{
    CUDART_CALL(at);
    cudart_transfer fill = {.width = extent.width, .height = extent.height};
    for (size_t z = 0; z < extent.depth; z++) {
        fill.to = cudart_slice_of(to, (cudaPos){0}, z);
        CUDART_TRY(cudart_fill(&fill, byte));
    }
    return cudaSuccess;
}

/* The symbol stands where `transfer` has a null pointer. */
static cudaError_t copy_symbol(cudart_transfer transfer, const void *symbol, size_t offset,
                               bool is_destination)
{
    cudart_allocation *variable = NULL;
    CUDART_TRY(cudart_find_variable(symbol, &variable));
    cudaMemcpyKind usual = is_destination ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost;
    if (transfer.kind != usual && transfer.kind < cudaMemcpyDeviceToDevice)
        return CUDART_MISTAKE(cudaErrorInvalidMemcpyDirection, KB_CAUSE_SYMBOL_DIRECTION,
                              .object = cudart_describe(variable));
    (is_destination ? &transfer.to : &transfer.from)->start =
        variable->start + KB_MIN(offset, variable->size);
    return cudart_copy(&transfer);
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                               cudaMemcpyKind kind, kb_cuda_site at)
{
    CUDART_CALL(at);
    return copy_symbol(flat(NULL, from, size, kind), symbol, offset, true);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream,
                                    kb_cuda_site at)
{
    CUDART_CALL(at);
    cudart_transfer transfer = {{NULL}, {(char *)from}, size, 1, kind, stream, true};
    return copy_symbol(transfer, symbol, offset, true);
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                                 cudaMemcpyKind kind, kb_cuda_site at)
{
    CUDART_CALL(at);
    return copy_symbol(flat(to, NULL, size, kind), symbol, offset, false);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream, kb_cuda_site at)
{
    CUDART_CALL(at);
    cudart_transfer transfer = {{to}, {NULL}, size, 1, kind, stream, true};
    return copy_symbol(transfer, symbol, offset, false);
}
