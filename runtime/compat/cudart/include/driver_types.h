/* The types and constants of CUDA's runtime API. */
#ifndef __DRIVER_TYPES_H__
#define __DRIVER_TYPES_H__ // NOLINT(bugprone-reserved-identifier): programs test for this name

#include <limits.h>
#include <stddef.h>

#define CUDA_VERSION 12000
#define CUDART_VERSION 12000
#define CUDART_CB
#define CUDARTAPI

/* X(name, value, what cudaGetErrorString() says). */
#define KB_CUDA_ERRORS(X)                                                                          \
    X(cudaSuccess, 0, "no error")                                                                  \
    X(cudaErrorInvalidValue, 1, "invalid argument")                                                \
    X(cudaErrorMemoryAllocation, 2, "out of memory")                                               \
    X(cudaErrorInitializationError, 3, "initialization error")                                     \
    X(cudaErrorCudartUnloading, 4, "driver shutting down")                                         \
    X(cudaErrorInvalidConfiguration, 9, "invalid configuration argument")                          \
    X(cudaErrorInvalidPitchValue, 12, "invalid pitch argument")                                    \
    X(cudaErrorInvalidSymbol, 13, "invalid device symbol")                                         \
    X(cudaErrorInvalidHostPointer, 16, "invalid host pointer")                                     \
    X(cudaErrorInvalidDevicePointer, 17, "invalid device pointer")                                 \
    X(cudaErrorInvalidMemcpyDirection, 21, "invalid copy direction for memcpy")                    \
    X(cudaErrorInsufficientDriver, 35,                                                             \
      "CUDA driver version is insufficient for CUDA runtime version")                              \
    X(cudaErrorDevicesUnavailable, 46, "CUDA-capable device(s) is/are busy or unavailable")        \
    X(cudaErrorMissingConfiguration, 52, "__global__ function call is not configured")             \
    X(cudaErrorInvalidDeviceFunction, 98, "invalid device function")                               \
    X(cudaErrorNoDevice, 100, "no CUDA-capable device is detected")                                \
    X(cudaErrorInvalidDevice, 101, "invalid device ordinal")                                       \
    X(cudaErrorNoKernelImageForDevice, 209,                                                        \
      "no kernel image is available for execution on the device")                                  \
    X(cudaErrorUnsupportedLimit, 215, "limit is not supported on this architecture")               \
    X(cudaErrorPeerAccessUnsupported, 217,                                                         \
      "peer access is not supported between these two devices")                                    \
    X(cudaErrorInvalidResourceHandle, 400, "invalid resource handle")                              \
    X(cudaErrorIllegalState, 401, "the operation cannot be performed in the present state")        \
    X(cudaErrorNotReady, 600, "device not ready")                                                  \
    X(cudaErrorIllegalAddress, 700, "an illegal memory access was encountered")                    \
    X(cudaErrorLaunchOutOfResources, 701, "too many resources requested for launch")               \
    X(cudaErrorLaunchTimeout, 702, "the launch timed out and was terminated")                      \
    X(cudaErrorPeerAccessAlreadyEnabled, 704, "peer access is already enabled")                    \
    X(cudaErrorPeerAccessNotEnabled, 705, "peer access has not been enabled")                      \
    X(cudaErrorSetOnActiveProcess, 708, "cannot set while device is active in this process")       \
    X(cudaErrorAssert, 710, "device-side assert triggered")                                        \
    X(cudaErrorHostMemoryAlreadyRegistered, 712,                                                   \
      "part or all of the requested memory range is already mapped")                               \
    X(cudaErrorHostMemoryNotRegistered, 713,                                                       \
      "pointer does not correspond to a registered memory region")                                 \
    X(cudaErrorIllegalInstruction, 715, "an illegal instruction was encountered")                  \
    X(cudaErrorMisalignedAddress, 716, "misaligned address")                                       \
    X(cudaErrorLaunchFailure, 719, "unspecified launch failure")                                   \
    X(cudaErrorNotPermitted, 800, "operation not permitted")                                       \
    X(cudaErrorNotSupported, 801, "operation not supported")                                       \
    X(cudaErrorStreamCaptureUnsupported, 900, "operation not permitted when stream is capturing")  \
    X(cudaErrorStreamCaptureInvalidated, 901,                                                      \
      "operation failed due to a previous error during capture")                                   \
    X(cudaErrorStreamCaptureMerge, 902,                                                            \
      "operation would result in a merge of separate capture sequences")                           \
    X(cudaErrorStreamCaptureUnmatched, 903,                                                        \
      "capture was not ended in the same stream as it began")                                      \
    X(cudaErrorStreamCaptureUnjoined, 904, "capturing stream has unjoined work")                   \
    X(cudaErrorStreamCaptureIsolation, 905,                                                        \
      "dependency created on uncaptured work in another stream")                                   \
    X(cudaErrorStreamCaptureImplicit, 906,                                                         \
      "operation would make the legacy stream depend on a capturing blocking stream")              \
    X(cudaErrorCapturedEvent, 907,                                                                 \
      "operation not permitted on an event last recorded in a capturing stream")                   \
    X(cudaErrorGraphExecUpdateFailure, 910,                                                        \
      "the graph update was not performed because it included changes which violated constraints " \
      "specific to instantiated graph update")                                                     \
    X(cudaErrorUnknown, 999, "unknown error")

#define KB_CUDA_ERROR(name, value, text) name = (value),
typedef enum cudaError { KB_CUDA_ERRORS(KB_CUDA_ERROR) } cudaError_t;

/* X(attribute, its value, the member of cudaDeviceProp that it reads). */
#define KB_CUDA_ATTRIBUTES(X)                                                                      \
    X(MaxThreadsPerBlock, 1, maxThreadsPerBlock)                                                   \
    X(MaxBlockDimX, 2, maxThreadsDim[0])                                                           \
    X(MaxBlockDimY, 3, maxThreadsDim[1])                                                           \
    X(MaxBlockDimZ, 4, maxThreadsDim[2])                                                           \
    X(MaxGridDimX, 5, maxGridSize[0])                                                              \
    X(MaxGridDimY, 6, maxGridSize[1])                                                              \
    X(MaxGridDimZ, 7, maxGridSize[2])                                                              \
    X(MaxSharedMemoryPerBlock, 8, sharedMemPerBlock)                                               \
    X(TotalConstantMemory, 9, totalConstMem)                                                       \
    X(WarpSize, 10, warpSize)                                                                      \
    X(MaxPitch, 11, memPitch)                                                                      \
    X(MaxRegistersPerBlock, 12, regsPerBlock)                                                      \
    X(ClockRate, 13, clockRate)                                                                    \
    X(TextureAlignment, 14, textureAlignment)                                                      \
    X(GpuOverlap, 15, deviceOverlap)                                                               \
    X(MultiProcessorCount, 16, multiProcessorCount)                                                \
    X(KernelExecTimeout, 17, kernelExecTimeoutEnabled)                                             \
    X(Integrated, 18, integrated)                                                                  \
    X(CanMapHostMemory, 19, canMapHostMemory)                                                      \
    X(ComputeMode, 20, computeMode)                                                                \
    X(ConcurrentKernels, 31, concurrentKernels)                                                    \
    X(EccEnabled, 32, ECCEnabled)                                                                  \
    X(PciBusId, 33, pciBusID)                                                                      \
    X(PciDeviceId, 34, pciDeviceID)                                                                \
    X(TccDriver, 35, tccDriver)                                                                    \
    X(MemoryClockRate, 36, memoryClockRate)                                                        \
    X(GlobalMemoryBusWidth, 37, memoryBusWidth)                                                    \
    X(L2CacheSize, 38, l2CacheSize)                                                                \
    X(MaxThreadsPerMultiProcessor, 39, maxThreadsPerMultiProcessor)                                \
    X(AsyncEngineCount, 40, asyncEngineCount)                                                      \
    X(UnifiedAddressing, 41, unifiedAddressing)                                                    \
    X(PciDomainId, 50, pciDomainID)                                                                \
    X(TexturePitchAlignment, 51, texturePitchAlignment)                                            \
    X(ComputeCapabilityMajor, 75, major)                                                           \
    X(ComputeCapabilityMinor, 76, minor)                                                           \
    X(StreamPrioritiesSupported, 78, streamPrioritiesSupported)                                    \
    X(GlobalL1CacheSupported, 79, globalL1CacheSupported)                                          \
    X(LocalL1CacheSupported, 80, localL1CacheSupported)                                            \
    X(MaxSharedMemoryPerMultiprocessor, 81, sharedMemPerMultiprocessor)                            \
    X(MaxRegistersPerMultiprocessor, 82, regsPerMultiprocessor)                                    \
    X(ManagedMemory, 83, managedMemory)                                                            \
    X(IsMultiGpuBoard, 84, isMultiGpuBoard)                                                        \
    X(SingleToDoublePrecisionPerfRatio, 87, singleToDoublePrecisionPerfRatio)                      \
    X(PageableMemoryAccess, 88, pageableMemoryAccess)                                              \
    X(ConcurrentManagedAccess, 89, concurrentManagedAccess)                                        \
    X(ComputePreemptionSupported, 90, computePreemptionSupported)                                  \
    X(CooperativeLaunch, 95, cooperativeLaunch)                                                    \
    X(MaxSharedMemoryPerBlockOptin, 97, sharedMemPerBlockOptin)                                    \
    X(HostRegisterSupported, 99, hostRegisterSupported)                                            \
    X(MaxBlocksPerMultiprocessor, 106, maxBlocksPerMultiProcessor)                                 \
    X(ReservedSharedMemoryPerBlock, 111, reservedSharedMemPerBlock)                                \
    X(MemoryPoolsSupported, 115, memoryPoolsSupported)                                             \
    X(ClusterLaunch, 120, clusterLaunch)

#define KB_CUDA_ATTRIBUTE(name, value, member) cudaDevAttr##name = (value),
typedef enum cudaDeviceAttr { KB_CUDA_ATTRIBUTES(KB_CUDA_ATTRIBUTE) } cudaDeviceAttr;

typedef struct CUuuid_st {
    char bytes[16];
} cudaUUID_t;

/* With the members that CUDA 13 dropped, which older books print. */
typedef struct cudaDeviceProp {
    char name[256];
    cudaUUID_t uuid;
    size_t totalGlobalMem, totalConstMem, memPitch, textureAlignment, texturePitchAlignment;
    size_t surfaceAlignment, sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
    size_t reservedSharedMemPerBlock;
    int major, minor, multiProcessorCount, warpSize, regsPerBlock, regsPerMultiprocessor;
    int maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
    int maxThreadsDim[3], maxGridSize[3];
    int clockRate, memoryClockRate, memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize;
    int accessPolicyMaxWindowSize, singleToDoublePrecisionPerfRatio;
    int concurrentKernels, asyncEngineCount, deviceOverlap, streamPrioritiesSupported;
    int integrated, canMapHostMemory, unifiedAddressing, managedMemory, concurrentManagedAccess;
    int pageableMemoryAccess, pageableMemoryAccessUsesHostPageTables, hostRegisterSupported;
    int directManagedMemAccessFromHost, canUseHostPointerForRegisteredMem, memoryPoolsSupported;
    int hostNativeAtomicSupported, globalL1CacheSupported, localL1CacheSupported;
    int computeMode, computePreemptionSupported, kernelExecTimeoutEnabled, ECCEnabled, tccDriver;
    int cooperativeLaunch, cooperativeMultiDeviceLaunch, clusterLaunch;
    int pciBusID, pciDeviceID, pciDomainID, isMultiGpuBoard, multiGpuBoardGroupID;
    int maxTexture1D, maxTexture1DLinear, maxTexture2D[2], maxTexture3D[3];
    int maxTexture1DLayered[2], maxTexture2DLayered[3];
    int maxSurface1D, maxSurface2D[2], maxSurface3D[3];
} cudaDeviceProp;

typedef enum cudaComputeMode {
    cudaComputeModeDefault,
    cudaComputeModeExclusive,
    cudaComputeModeProhibited,
    cudaComputeModeExclusiveProcess,
} cudaComputeMode;

typedef enum cudaLimit {
    cudaLimitStackSize,
    cudaLimitPrintfFifoSize,
    cudaLimitMallocHeapSize,
} cudaLimit;

typedef enum cudaMemcpyKind {
    cudaMemcpyHostToHost,
    cudaMemcpyHostToDevice,
    cudaMemcpyDeviceToHost,
    cudaMemcpyDeviceToDevice,
    cudaMemcpyDefault,
} cudaMemcpyKind;

typedef enum cudaMemoryType {
    cudaMemoryTypeUnregistered,
    cudaMemoryTypeHost,
    cudaMemoryTypeDevice,
    cudaMemoryTypeManaged,
} cudaMemoryType;

typedef struct cudaPointerAttributes {
    cudaMemoryType type;
    int device;
    void *devicePointer, *hostPointer;
} cudaPointerAttributes;

typedef enum cudaMemoryAdvise {
    cudaMemAdviseSetReadMostly = 1,
    cudaMemAdviseUnsetReadMostly,
    cudaMemAdviseSetPreferredLocation,
    cudaMemAdviseUnsetPreferredLocation,
    cudaMemAdviseSetAccessedBy,
    cudaMemAdviseUnsetAccessedBy,
} cudaMemoryAdvise;

typedef enum cudaMemLocationType {
    cudaMemLocationTypeInvalid,
    cudaMemLocationTypeDevice,
    cudaMemLocationTypeHost,
} cudaMemLocationType;

typedef struct cudaMemLocation {
    cudaMemLocationType type;
    int id;
} cudaMemLocation;

typedef struct CUmemPoolHandle_st *cudaMemPool_t;

typedef enum cudaMemPoolAttr {
    cudaMemPoolReuseFollowEventDependencies = 1,
    cudaMemPoolReuseAllowOpportunistic,
    cudaMemPoolReuseAllowInternalDependencies,
    cudaMemPoolAttrReleaseThreshold,
    cudaMemPoolAttrReservedMemCurrent,
    cudaMemPoolAttrReservedMemHigh,
    cudaMemPoolAttrUsedMemCurrent,
    cudaMemPoolAttrUsedMemHigh,
} cudaMemPoolAttr;

typedef enum cudaMemAllocationType {
    cudaMemAllocationTypeInvalid,
    cudaMemAllocationTypePinned
} cudaMemAllocationType;

typedef enum cudaMemAllocationHandleType { cudaMemHandleTypeNone } cudaMemAllocationHandleType;

typedef struct cudaMemPoolProps {
    cudaMemAllocationType allocType;
    cudaMemAllocationHandleType handleTypes;
    cudaMemLocation location;
    void *win32SecurityAttributes;
    size_t maxSize;
} cudaMemPoolProps;

typedef struct cudaExtent {
    size_t width, height, depth;
} cudaExtent;

typedef struct cudaPos {
    size_t x, y, z;
} cudaPos;

typedef struct cudaPitchedPtr {
    void *ptr;
    size_t pitch, xsize, ysize;
} cudaPitchedPtr;

/* No array can be made, so those two members stay null. */
typedef struct cudaMemcpy3DParms {
    void *srcArray;
    cudaPos srcPos;
    cudaPitchedPtr srcPtr;
    void *dstArray;
    cudaPos dstPos;
    cudaPitchedPtr dstPtr;
    cudaExtent extent;
    cudaMemcpyKind kind;
} cudaMemcpy3DParms;

static inline cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth)
{
    cudaExtent extent = {width, height, depth};
    return extent;
}

static inline cudaPos make_cudaPos(size_t x, size_t y, size_t z)
{
    cudaPos position = {x, y, z};
    return position;
}

static inline cudaPitchedPtr make_cudaPitchedPtr(void *start, size_t pitch, size_t x, size_t y)
{
    cudaPitchedPtr pitched = {start, pitch, x, y};
    return pitched;
}

typedef enum cudaFuncCache {
    cudaFuncCachePreferNone,
    cudaFuncCachePreferShared,
    cudaFuncCachePreferL1,
    cudaFuncCachePreferEqual,
} cudaFuncCache;

typedef enum cudaSharedMemConfig {
    cudaSharedMemBankSizeDefault,
    cudaSharedMemBankSizeFourByte,
    cudaSharedMemBankSizeEightByte,
} cudaSharedMemConfig;

typedef enum cudaFuncAttribute {
    cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
    cudaFuncAttributePreferredSharedMemoryCarveout = 9,
} cudaFuncAttribute;

enum cudaSharedCarveout {
    cudaSharedmemCarveoutDefault = -1,
    cudaSharedmemCarveoutMaxL1 = 0,
    cudaSharedmemCarveoutMaxShared = 100,
};

typedef struct cudaFuncAttributes {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
    int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA;
    int maxDynamicSharedSizeBytes, preferredShmemCarveout;
} cudaFuncAttributes;

typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef void (*cudaStreamCallback_t)(cudaStream_t stream, cudaError_t status, void *data);
typedef void (*cudaHostFn_t)(void *data);

#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
#define cudaStreamDefault 0
#define cudaStreamNonBlocking 1

#define cudaEventDefault 0
#define cudaEventBlockingSync 1
#define cudaEventDisableTiming 2
#define cudaEventWaitDefault 0

#define cudaHostAllocDefault 0
#define cudaHostAllocPortable 1
#define cudaHostAllocMapped 2
#define cudaHostAllocWriteCombined 4
#define cudaHostRegisterDefault 0
#define cudaHostRegisterPortable 1
#define cudaHostRegisterMapped 2
#define cudaMemAttachGlobal 1
#define cudaMemAttachHost 2
#define cudaMemAttachSingle 4

#define cudaDeviceScheduleAuto 0
#define cudaDeviceScheduleSpin 1
#define cudaDeviceScheduleYield 2
#define cudaDeviceScheduleBlockingSync 4
#define cudaDeviceBlockingSync 4
#define cudaDeviceMapHost 8
#define cudaDeviceLmemResizeToMax 16
#define cudaCpuDeviceId (-1)
#define cudaInvalidDeviceId (-2)

#endif
