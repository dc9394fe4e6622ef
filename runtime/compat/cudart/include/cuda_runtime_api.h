/* The part of CUDA's runtime API that the simulator has, with CUDA's own names and values.
 * A program that names any other part of it is not checked. */
#ifndef KB_CUDA_RUNTIME_API_H
#define KB_CUDA_RUNTIME_API_H

#include "driver_types.h"

/* Each call ends with a hidden argument that says where it stands. C++ supplies it as a default,
 * and C through the macros at the end. */
typedef struct {
    const char *file;
    unsigned line;
} kb_cuda_site;

#ifdef __cplusplus
#define KB_AT kb_cuda_site at = {__builtin_FILE(), __builtin_LINE()}
#define KB_OR(value) = value
extern "C" {
#else
#define KB_AT kb_cuda_site at
#define KB_OR(value)
#endif

const char *cudaGetErrorName(cudaError_t error);
const char *cudaGetErrorString(cudaError_t error);
cudaError_t cudaGetLastError(void);
cudaError_t cudaPeekAtLastError(void);

/* clang-format off */
cudaError_t cudaGetDeviceCount(int *count, KB_AT);
cudaError_t cudaGetDevice(int *device, KB_AT);
cudaError_t cudaSetDevice(int device, KB_AT);
cudaError_t cudaChooseDevice(int *device, const cudaDeviceProp *wanted, KB_AT);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *out, int device, KB_AT);
cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device, KB_AT);
cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer, KB_AT);
cudaError_t cudaSetDeviceFlags(unsigned flags, KB_AT);
cudaError_t cudaGetDeviceFlags(unsigned *flags, KB_AT);
cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value, KB_AT);
cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit, KB_AT);
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache config, KB_AT);
cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache *config, KB_AT);
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig config, KB_AT);
cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *config, KB_AT);
cudaError_t cudaDriverGetVersion(int *version, KB_AT);
cudaError_t cudaRuntimeGetVersion(int *version, KB_AT);
cudaError_t cudaDeviceSynchronize(KB_AT);
cudaError_t cudaThreadSynchronize(KB_AT);
cudaError_t cudaDeviceReset(KB_AT);
cudaError_t cudaThreadExit(KB_AT);
cudaError_t cudaProfilerStart(KB_AT);
cudaError_t cudaProfilerStop(KB_AT);

cudaError_t cudaMalloc(void **out, size_t size, KB_AT);
cudaError_t cudaMallocAsync(void **out, size_t size, cudaStream_t stream, KB_AT);
cudaError_t cudaMallocPitch(void **out, size_t *pitch, size_t width, size_t height, KB_AT);
cudaError_t cudaMalloc3D(cudaPitchedPtr *out, cudaExtent extent, KB_AT);
cudaError_t cudaMallocManaged(void **out, size_t size, unsigned flags KB_OR(cudaMemAttachGlobal), KB_AT);
cudaError_t cudaMallocHost(void **out, size_t size, KB_AT);
cudaError_t cudaHostAlloc(void **out, size_t size, unsigned flags, KB_AT);
cudaError_t cudaHostRegister(void *host, size_t size, unsigned flags, KB_AT);
cudaError_t cudaHostUnregister(void *host, KB_AT);
cudaError_t cudaHostGetDevicePointer(void **out, void *host, unsigned flags, KB_AT);
cudaError_t cudaFree(void *pointer, KB_AT);
cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream, KB_AT);
cudaError_t cudaFreeHost(void *pointer, KB_AT);
cudaError_t cudaMemGetInfo(size_t *available, size_t *total, KB_AT);
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *out, const void *pointer, KB_AT);
cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, int device, cudaStream_t stream KB_OR(0), KB_AT);
cudaError_t cudaMemAdvise(const void *pointer, size_t size, cudaMemoryAdvise advice, int device, KB_AT);
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t size KB_OR(0), unsigned flags KB_OR(cudaMemAttachSingle), KB_AT);

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *out, int device, KB_AT);
cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *out, int device, KB_AT);
cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool, KB_AT);
cudaError_t cudaMemPoolCreate(cudaMemPool_t *out, const cudaMemPoolProps *properties, KB_AT);
cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool, KB_AT);
cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void *value, KB_AT);
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void *value, KB_AT);
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t keep, KB_AT);
cudaError_t cudaMallocFromPoolAsync(void **out, size_t size, cudaMemPool_t pool, cudaStream_t stream, KB_AT);

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, cudaMemcpyKind kind, KB_AT);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, cudaMemcpyKind kind, cudaStream_t stream KB_OR(0), KB_AT);
cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height, cudaMemcpyKind kind, KB_AT);
cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height, cudaMemcpyKind kind, cudaStream_t stream KB_OR(0), KB_AT);
cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *copy, KB_AT);
cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms *copy, cudaStream_t stream KB_OR(0), KB_AT);
void kb_cuda_fill_with_real(const char *call, double value, kb_cuda_site at);
cudaError_t cudaMemset(void *to, int byte, size_t size, KB_AT);
cudaError_t cudaMemsetAsync(void *to, int byte, size_t size, cudaStream_t stream KB_OR(0), KB_AT);
cudaError_t cudaMemset2D(void *to, size_t pitch, int byte, size_t width, size_t height, KB_AT);
cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int byte, size_t width, size_t height, cudaStream_t stream KB_OR(0), KB_AT);
cudaError_t cudaMemset3D(cudaPitchedPtr to, int byte, cudaExtent extent, KB_AT);

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset KB_OR(0), cudaMemcpyKind kind KB_OR(cudaMemcpyHostToDevice), KB_AT);
cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size, size_t offset, cudaMemcpyKind kind, cudaStream_t stream KB_OR(0), KB_AT);
cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset KB_OR(0), cudaMemcpyKind kind KB_OR(cudaMemcpyDeviceToHost), KB_AT);
cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset, cudaMemcpyKind kind, cudaStream_t stream KB_OR(0), KB_AT);
cudaError_t cudaGetSymbolAddress(void **out, const void *symbol, KB_AT);
cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol, KB_AT);

cudaError_t cudaStreamCreate(cudaStream_t *out, KB_AT);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *out, unsigned flags, KB_AT);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *out, unsigned flags, int priority, KB_AT);
cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest, KB_AT);
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags, KB_AT);
cudaError_t cudaStreamDestroy(cudaStream_t stream, KB_AT);
cudaError_t cudaStreamSynchronize(cudaStream_t stream, KB_AT);
cudaError_t cudaStreamQuery(cudaStream_t stream, KB_AT);
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags KB_OR(0), KB_AT);
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data, unsigned flags, KB_AT);
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data, KB_AT);

cudaError_t cudaEventCreate(cudaEvent_t *out, KB_AT);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *out, unsigned flags, KB_AT);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream KB_OR(0), KB_AT);
cudaError_t cudaEventSynchronize(cudaEvent_t event, KB_AT);
cudaError_t cudaEventQuery(cudaEvent_t event, KB_AT);
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end, KB_AT);
cudaError_t cudaEventDestroy(cudaEvent_t event, KB_AT);

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *out, const void *kernel, KB_AT);
cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value, KB_AT);
cudaError_t cudaFuncSetCacheConfig(const void *kernel, cudaFuncCache config, KB_AT);
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int threads, size_t shared, KB_AT);
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *blocks, int *threads, const void *kernel, size_t shared KB_OR(0), int limit KB_OR(0), KB_AT);
/* clang-format on */

#ifdef __cplusplus
}
#elif !defined(KB_NO_CALL_SITES)
#define KB_CALL(name, ...) name(__VA_ARGS__ __VA_OPT__(, )(kb_cuda_site){__FILE__, __LINE__})
#include "kb_c_calls.h"
#endif

#endif
