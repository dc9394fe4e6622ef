/* The common part of the CUDA runtime's host interface, declared so that a file with a main()
 * compiles. Only its kernels run on the simulator. */
#pragma once

#include "vectors.h"

typedef enum cudaError {
    cudaSuccess = 0,
    cudaErrorInvalidValue = 1,
    cudaErrorMemoryAllocation = 2,
    cudaErrorInvalidConfiguration = 9,
    cudaErrorNoDevice = 100,
    cudaErrorNotReady = 600,
    cudaErrorIllegalAddress = 700,
    cudaErrorLaunchFailure = 719,
    cudaErrorUnknown = 999,
} cudaError_t;

enum cudaMemcpyKind {
    cudaMemcpyHostToHost,
    cudaMemcpyHostToDevice,
    cudaMemcpyDeviceToHost,
    cudaMemcpyDeviceToDevice,
    cudaMemcpyDefault,
};

enum cudaFuncAttribute {
    cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
    cudaFuncAttributePreferredSharedMemoryCarveout = 9,
};

enum cudaDeviceAttr {
    cudaDevAttrMaxThreadsPerBlock = 1,
    cudaDevAttrMaxSharedMemoryPerBlock = 8,
    cudaDevAttrWarpSize = 10,
    cudaDevAttrMultiProcessorCount = 16,
};

enum {
    cudaCpuDeviceId = -1,
    cudaHostAllocDefault = 0,
    cudaStreamDefault = 0,
    cudaStreamNonBlocking = 1,
    cudaMemAttachGlobal = 1,
    cudaEventDisableTiming = 2,
};

typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;

struct cudaDeviceProp {
    char name[256];
    size_t totalGlobalMem, totalConstMem, sharedMemPerBlock, sharedMemPerMultiprocessor, memPitch;
    int major, minor, multiProcessorCount, warpSize, regsPerBlock, regsPerMultiprocessor;
    int maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
    int maxThreadsDim[3], maxGridSize[3];
    int clockRate, memoryClockRate, memoryBusWidth, l2CacheSize;
    int concurrentKernels, asyncEngineCount, deviceOverlap, integrated, canMapHostMemory;
    int unifiedAddressing, managedMemory;
};

/* clang turns <<< >>> into a call of one of these, by the toolkit that it believes in. */
extern "C" __host__ __device__ int cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);
extern "C" __host__ __device__ int __cudaPushCallConfiguration(dim3, dim3, size_t = 0,
                                                               cudaStream_t = 0);

const char *cudaGetErrorString(cudaError_t);
const char *cudaGetErrorName(cudaError_t);

/* The arguments go unchecked, since the calls never run. */
/* clang-format off */
cudaError_t cudaGetLastError(), cudaPeekAtLastError(), cudaDeviceSynchronize(), cudaDeviceReset(),
    cudaThreadSynchronize(), cudaGetDevice(...), cudaSetDevice(...), cudaGetDeviceCount(...),
    cudaGetDeviceProperties(...), cudaDeviceGetAttribute(...), cudaMemGetInfo(...),
    cudaMalloc(...), cudaMallocManaged(...), cudaMallocHost(...), cudaMallocPitch(...),
    cudaMallocAsync(...), cudaHostAlloc(...), cudaHostRegister(...), cudaHostUnregister(...),
    cudaFree(...), cudaFreeHost(...), cudaFreeAsync(...), cudaMemcpy(...), cudaMemcpyAsync(...),
    cudaMemcpy2D(...), cudaMemcpyToSymbol(...), cudaMemcpyFromSymbol(...),
    cudaGetSymbolAddress(...), cudaMemset(...), cudaMemsetAsync(...), cudaMemPrefetchAsync(...),
    cudaStreamCreate(...), cudaStreamCreateWithFlags(...), cudaStreamSynchronize(...),
    cudaStreamWaitEvent(...), cudaStreamQuery(...), cudaStreamDestroy(...), cudaEventCreate(...),
    cudaEventCreateWithFlags(...), cudaEventRecord(...), cudaEventSynchronize(...),
    cudaEventQuery(...), cudaEventElapsedTime(...), cudaEventDestroy(...),
    cudaFuncSetAttribute(...), cudaOccupancyMaxPotentialBlockSize(...),
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(...);
/* clang-format on */
