/* The runtime API, with its C++ overloads and the vector types. */
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

#include "cuda_runtime_api.h"

#ifndef __CUDACC__
#define __host__
#define __device__
#define __global__
#define __forceinline__ inline
#define __align__(bytes) __attribute__((aligned(bytes)))
#define KB_ANYWHERE inline
#endif

#ifdef __cplusplus
#ifndef __CUDACC__ /* else a prelude has included it */
#include <cuda/vectors.h>
#endif

#include "kb_graphs.h"

/* clang-format off */

/* clang turns <<< >>> into calls of these two, and gives the second exactly six arguments. */
extern "C" __host__ __device__ unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0, cudaStream_t stream = 0, KB_AT);
extern "C" cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared = 0, cudaStream_t stream = 0);

#define KB_OVERLOAD template <class _Value> inline cudaError_t

KB_OVERLOAD cudaMalloc(_Value **out, size_t size, KB_AT) { return cudaMalloc((void **)out, size, at); }
KB_OVERLOAD cudaMallocAsync(_Value **out, size_t size, cudaStream_t stream, KB_AT) { return cudaMallocAsync((void **)out, size, stream, at); }
KB_OVERLOAD cudaMallocAsync(_Value **out, size_t size, cudaMemPool_t pool, cudaStream_t stream, KB_AT) { return cudaMallocFromPoolAsync((void **)out, size, pool, stream, at); }
KB_OVERLOAD cudaMallocFromPoolAsync(_Value **out, size_t size, cudaMemPool_t pool, cudaStream_t stream, KB_AT) { return cudaMallocFromPoolAsync((void **)out, size, pool, stream, at); }
KB_OVERLOAD cudaMallocPitch(_Value **out, size_t *pitch, size_t width, size_t height, KB_AT) { return cudaMallocPitch((void **)out, pitch, width, height, at); }
KB_OVERLOAD cudaMallocManaged(_Value **out, size_t size, unsigned flags = cudaMemAttachGlobal, KB_AT) { return cudaMallocManaged((void **)out, size, flags, at); }
KB_OVERLOAD cudaMallocHost(_Value **out, size_t size, unsigned flags = 0, KB_AT) { return flags ? cudaHostAlloc((void **)out, size, flags, at) : cudaMallocHost((void **)out, size, at); }
KB_OVERLOAD cudaHostAlloc(_Value **out, size_t size, unsigned flags, KB_AT) { return cudaHostAlloc((void **)out, size, flags, at); }
KB_OVERLOAD cudaHostGetDevicePointer(_Value **out, void *host, unsigned flags, KB_AT) { return cudaHostGetDevicePointer((void **)out, host, flags, at); }

/* A floating-point value would become a byte unseen. */
template <class _Value> struct kb_if_real {};
template <> struct kb_if_real<float> { typedef cudaError_t result; };
template <> struct kb_if_real<double> { typedef cudaError_t result; };
#define KB_FOR_REALS template <class _Value> inline typename kb_if_real<_Value>::result
#define KB_AS_BYTE (kb_cuda_fill_with_real(__func__, value, at), value > -2e9 && value < 2e9 ? (int)value : 0)
KB_FOR_REALS cudaMemset(void *to, _Value value, size_t size, KB_AT) { return cudaMemset(to, KB_AS_BYTE, size, at); }
KB_FOR_REALS cudaMemsetAsync(void *to, _Value value, size_t size, cudaStream_t stream = 0, KB_AT) { return cudaMemsetAsync(to, KB_AS_BYTE, size, stream, at); }
KB_FOR_REALS cudaMemset2D(void *to, size_t pitch, _Value value, size_t width, size_t height, KB_AT) { return cudaMemset2D(to, pitch, KB_AS_BYTE, width, height, at); }
KB_FOR_REALS cudaMemset2DAsync(void *to, size_t pitch, _Value value, size_t width, size_t height, cudaStream_t stream = 0, KB_AT) { return cudaMemset2DAsync(to, pitch, KB_AS_BYTE, width, height, stream, at); }
KB_FOR_REALS cudaMemset3D(cudaPitchedPtr to, _Value value, cudaExtent extent, KB_AT) { return cudaMemset3D(to, KB_AS_BYTE, extent, at); }

#define KB_SYMBOL (const void *)__builtin_addressof(symbol)
KB_OVERLOAD cudaMemcpyToSymbol(const _Value &symbol, const void *from, size_t size, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice, KB_AT) { return cudaMemcpyToSymbol(KB_SYMBOL, from, size, offset, kind, at); }
KB_OVERLOAD cudaMemcpyToSymbolAsync(const _Value &symbol, const void *from, size_t size, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0, KB_AT) { return cudaMemcpyToSymbolAsync(KB_SYMBOL, from, size, offset, kind, stream, at); }
KB_OVERLOAD cudaMemcpyFromSymbol(void *to, const _Value &symbol, size_t size, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDeviceToHost, KB_AT) { return cudaMemcpyFromSymbol(to, KB_SYMBOL, size, offset, kind, at); }
KB_OVERLOAD cudaMemcpyFromSymbolAsync(void *to, const _Value &symbol, size_t size, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0, KB_AT) { return cudaMemcpyFromSymbolAsync(to, KB_SYMBOL, size, offset, kind, stream, at); }
KB_OVERLOAD cudaGetSymbolAddress(void **out, const _Value &symbol, KB_AT) { return cudaGetSymbolAddress(out, KB_SYMBOL, at); }
KB_OVERLOAD cudaGetSymbolSize(size_t *size, const _Value &symbol, KB_AT) { return cudaGetSymbolSize(size, KB_SYMBOL, at); }

KB_OVERLOAD cudaLaunchKernel(_Value *kernel, dim3 grid, dim3 block, void **arguments, size_t shared = 0, cudaStream_t stream = 0) { return cudaLaunchKernel((const void *)kernel, grid, block, arguments, shared, stream); }
KB_OVERLOAD cudaFuncGetAttributes(cudaFuncAttributes *out, _Value *kernel, KB_AT) { return cudaFuncGetAttributes(out, (const void *)kernel, at); }
KB_OVERLOAD cudaFuncSetAttribute(_Value *kernel, cudaFuncAttribute attribute, int value, KB_AT) { return cudaFuncSetAttribute((const void *)kernel, attribute, value, at); }
KB_OVERLOAD cudaFuncSetCacheConfig(_Value *kernel, cudaFuncCache config, KB_AT) { return cudaFuncSetCacheConfig((const void *)kernel, config, at); }
KB_OVERLOAD cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, _Value *kernel, int threads, size_t shared, KB_AT) { return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, threads, shared, at); }
KB_OVERLOAD cudaOccupancyMaxPotentialBlockSize(int *blocks, int *threads, _Value *kernel, size_t shared = 0, int limit = 0, KB_AT) { return cudaOccupancyMaxPotentialBlockSize(blocks, threads, (const void *)kernel, shared, limit, at); }

inline cudaError_t cudaEventCreate(cudaEvent_t *out, unsigned flags, KB_AT) { return cudaEventCreateWithFlags(out, flags, at); }

/* CUDA 13's forms. */
inline int kb_device_at(cudaMemLocation place) { return place.type == cudaMemLocationTypeHost ? cudaCpuDeviceId : place.id; }
inline cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, cudaMemLocation place, unsigned, cudaStream_t stream = 0, KB_AT) { return cudaMemPrefetchAsync(pointer, size, kb_device_at(place), stream, at); }
inline cudaError_t cudaMemAdvise(const void *pointer, size_t size, cudaMemoryAdvise advice, cudaMemLocation place, KB_AT) { return cudaMemAdvise(pointer, size, advice, kb_device_at(place), at); }

/* Smart pointers are given these by address, which the hidden argument would prevent. */
#ifdef KB_PLAIN_CALLS
inline cudaError_t kb_free(void *pointer) { return cudaFree(pointer); }
inline cudaError_t kb_free_host(void *pointer) { return cudaFreeHost(pointer); }
inline cudaError_t kb_stream_destroy(cudaStream_t stream) { return cudaStreamDestroy(stream); }
inline cudaError_t kb_event_destroy(cudaEvent_t event) { return cudaEventDestroy(event); }
inline cudaError_t kb_device_reset() { return cudaDeviceReset(); }
#define cudaFree kb_free
#define cudaFreeHost kb_free_host
#define cudaStreamDestroy kb_stream_destroy
#define cudaEventDestroy kb_event_destroy
#define cudaDeviceReset kb_device_reset
#endif

/* clang-format on */
#endif

#endif
