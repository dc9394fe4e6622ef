/* The part of the CUDA driver's API that the back end uses. */
#ifndef KB_BACKENDS_CUDA_API_H
#define KB_BACKENDS_CUDA_API_H

#include "base/base.h"
#include "core/core.h"

typedef int cu_result;
typedef uint64_t cu_address; /* addresses are unified, so a host pointer is one too */

enum {
    CU_SUCCESS = 0,

    CU_DEVICE_MAX_THREADS_PER_BLOCK = 1,
    CU_DEVICE_MAX_BLOCK_DIM_X = 2, /* Y and Z follow */
    CU_DEVICE_MAX_GRID_DIM_X = 5,  /* likewise */
    CU_DEVICE_MAX_SHARED_MEMORY_PER_BLOCK = 8,
    CU_DEVICE_TOTAL_CONSTANT_MEMORY = 9,
    CU_DEVICE_WARP_SIZE = 10,
    CU_DEVICE_CLOCK_RATE = 13,
    CU_DEVICE_MULTIPROCESSOR_COUNT = 16,
    CU_DEVICE_INTEGRATED = 18,
    CU_DEVICE_COMPUTE_CAPABILITY_MAJOR = 75,
    CU_DEVICE_COMPUTE_CAPABILITY_MINOR = 76,
    CU_DEVICE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN = 97,

    CU_FUNC_MAX_THREADS_PER_BLOCK = 0,
    CU_FUNC_SHARED_SIZE_BYTES = 1,
    CU_FUNC_MAX_DYNAMIC_SHARED_SIZE_BYTES = 8,

    CU_STREAM_NON_BLOCKING = 1,
    CU_MEMHOSTALLOC_DEVICEMAP = 2,
};

/* clang-format off */
#define KB_CUDA_FUNCTIONS(X)                                                                       \
    X(cu_result, Init, unsigned)                                                                   \
    X(cu_result, DriverGetVersion, int *)                                                          \
    X(cu_result, GetErrorString, cu_result, const char **)                                         \
    X(cu_result, DeviceGetCount, int *)                                                            \
    X(cu_result, DeviceGet, int *, int)                                                            \
    X(cu_result, DeviceGetName, char *, int, int)                                                  \
    X(cu_result, DeviceGetAttribute, int *, int, int)                                              \
    X(cu_result, DeviceTotalMem_v2, size_t *, int)                                                 \
    X(cu_result, DevicePrimaryCtxRetain, void **, int)                                             \
    X(cu_result, DevicePrimaryCtxRelease_v2, int)                                                  \
    X(cu_result, CtxSetCurrent, void *)                                                            \
    X(cu_result, CtxSynchronize, void)                                                             \
    X(cu_result, StreamCreate, void **, unsigned)                                                  \
    X(cu_result, StreamSynchronize, void *)                                                        \
    X(cu_result, StreamWaitEvent, void *, void *, unsigned)                                        \
    X(cu_result, StreamDestroy_v2, void *)                                                         \
    X(cu_result, EventCreate, void **, unsigned)                                                   \
    X(cu_result, EventRecord, void *, void *)                                                      \
    X(cu_result, EventSynchronize, void *)                                                         \
    X(cu_result, EventElapsedTime, float *, void *, void *)                                        \
    X(cu_result, EventDestroy_v2, void *)                                                          \
    X(cu_result, MemAlloc_v2, cu_address *, size_t)                                                \
    X(cu_result, MemFree_v2, cu_address)                                                           \
    X(cu_result, MemHostAlloc, void **, size_t, unsigned)                                          \
    X(cu_result, MemFreeHost, void *)                                                              \
    X(cu_result, MemcpyAsync, cu_address, cu_address, size_t, void *)                              \
    X(cu_result, MemsetD8Async, cu_address, unsigned char, size_t, void *)                         \
    X(cu_result, ModuleLoadData, void **, const void *)                                            \
    X(cu_result, ModuleUnload, void *)                                                             \
    X(cu_result, ModuleGetFunction, void **, void *, const char *)                                 \
    X(cu_result, FuncGetAttribute, int *, int, void *)                                             \
    X(cu_result, FuncSetAttribute, void *, int, int)                                               \
    X(cu_result, LaunchKernel, void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, \
      unsigned, void *, void **, void **)
/* clang-format on */

/* cuInit() is kb_cu.Init(), and so on. */
extern struct kb_cuda_api {
    KB_CUDA_FUNCTIONS(KB_FUNCTION_POINTER)
    bool sees_no_gpu; /* the driver is there, and that is why it did not start */
} kb_cu;

/* Fills kb_cu and starts the driver, once. Gives NULL, or why it could not. */
const char *kb_cuda_load(void);

/* Turns an error into a failure. `doing` completes "while ...". */
kb_status kb_cuda_check(cu_result result, const char *doing);

#endif
