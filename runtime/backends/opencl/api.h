/* The part of OpenCL 1.2's host API that the back end uses, reached through the ICD loader. */
#ifndef KB_BACKENDS_OPENCL_API_H
#define KB_BACKENDS_OPENCL_API_H

#include "base/base.h"
#include "core/core.h"

typedef int32_t cl_int;
typedef uint32_t cl_uint;
typedef uint64_t cl_ulong;
typedef struct cl_object *cl_handle; /* a platform, device, context, queue, buffer and so on */

enum {
    CL_SUCCESS = 0,

    CL_PLATFORM_NAME = 0x0902,
    CL_DEVICE_TYPE_CPU = 1 << 1,
    CL_DEVICE_TYPE_GPU = 1 << 2,
    CL_DEVICE_TYPE = 0x1000,
    CL_DEVICE_MAX_COMPUTE_UNITS = 0x1002,
    CL_DEVICE_MAX_WORK_GROUP_SIZE = 0x1004,
    CL_DEVICE_MAX_WORK_ITEM_SIZES = 0x1005,
    CL_DEVICE_MAX_CLOCK_FREQUENCY = 0x100C,
    CL_DEVICE_MAX_MEM_ALLOC_SIZE = 0x1010,
    CL_DEVICE_GLOBAL_MEM_SIZE = 0x101F,
    CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE = 0x1020,
    CL_DEVICE_LOCAL_MEM_SIZE = 0x1023,
    CL_DEVICE_NAME = 0x102B,
    CL_DEVICE_VENDOR = 0x102C,
    CL_DRIVER_VERSION = 0x102D,
    CL_DEVICE_VERSION = 0x102F,
    CL_DEVICE_DOUBLE_FP_CONFIG = 0x1032,
    CL_DEVICE_HOST_UNIFIED_MEMORY = 0x1035,
    CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE = 0x1067,
    CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV = 0x4000,
    CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV = 0x4001,
    CL_DEVICE_WARP_SIZE_NV = 0x4003,
    CL_DEVICE_WAVEFRONT_WIDTH_AMD = 0x4043,

    CL_CONTEXT_PLATFORM = 0x1084,
    CL_QUEUE_PROFILING_ENABLE = 1 << 1,
    CL_PROFILING_COMMAND_START = 0x1282,
    CL_PROFILING_COMMAND_END = 0x1283,

    CL_MEM_READ_WRITE = 1 << 0,
    CL_MEM_WRITE_ONLY = 1 << 1,
    CL_MEM_READ_ONLY = 1 << 2,
    CL_MEM_USE_HOST_PTR = 1 << 3,
    CL_MEM_ALLOC_HOST_PTR = 1 << 4,
    CL_MEM_COPY_HOST_PTR = 1 << 5,
    CL_BUFFER_CREATE_TYPE_REGION = 0x1220,
    CL_MAP_READ = 1 << 0,
    CL_MAP_WRITE = 1 << 1,

    CL_PROGRAM_BINARY_SIZES = 0x1165,
    CL_PROGRAM_BINARIES = 0x1166,
    CL_PROGRAM_BUILD_LOG = 0x1183,
    CL_KERNEL_FUNCTION_NAME = 0x1190,
    CL_KERNEL_NUM_ARGS = 0x1191,
    CL_KERNEL_ARG_ADDRESS_QUALIFIER = 0x1196,
    CL_KERNEL_ARG_TYPE_NAME = 0x1198,
    CL_KERNEL_ARG_NAME = 0x119A,
    CL_KERNEL_ARG_ADDRESS_LOCAL = 0x119C,
    CL_KERNEL_ARG_ADDRESS_PRIVATE = 0x119E,
    CL_KERNEL_WORK_GROUP_SIZE = 0x11B0,
    CL_KERNEL_COMPILE_WORK_GROUP_SIZE = 0x11B1,
    CL_KERNEL_LOCAL_MEM_SIZE = 0x11B2,
};
#define CL_DEVICE_TYPE_ALL 0xFFFFFFFFU

/* How every query ends, and every command. */
#define CL_QUERY cl_uint, size_t, void *, size_t *
#define CL_EVENTS cl_uint, const cl_handle *, cl_handle *

/* clang-format off */
#define KB_OPENCL_FUNCTIONS(X)                                                                     \
    X(cl_int, GetPlatformIDs, cl_uint, cl_handle *, cl_uint *)                                     \
    X(cl_int, GetPlatformInfo, cl_handle, CL_QUERY)                                                \
    X(cl_int, GetDeviceIDs, cl_handle, cl_ulong, cl_uint, cl_handle *, cl_uint *)                  \
    X(cl_int, GetDeviceInfo, cl_handle, CL_QUERY)                                                  \
    X(cl_handle, CreateContext, const intptr_t *, cl_uint, const cl_handle *, void *, void *,      \
      cl_int *)                                                                                    \
    X(cl_int, ReleaseContext, cl_handle)                                                           \
    X(cl_handle, CreateCommandQueue, cl_handle, cl_handle, cl_ulong, cl_int *)                     \
    X(cl_int, Flush, cl_handle)                                                                    \
    X(cl_int, Finish, cl_handle)                                                                   \
    X(cl_int, ReleaseCommandQueue, cl_handle)                                                      \
    X(cl_int, WaitForEvents, cl_uint, const cl_handle *)                                           \
    X(cl_int, GetEventProfilingInfo, cl_handle, CL_QUERY)                                          \
    X(cl_int, ReleaseEvent, cl_handle)                                                             \
    X(cl_handle, CreateBuffer, cl_handle, cl_ulong, size_t, void *, cl_int *)                      \
    X(cl_handle, CreateSubBuffer, cl_handle, cl_ulong, cl_uint, const void *, cl_int *)            \
    X(cl_int, ReleaseMemObject, cl_handle)                                                         \
    X(cl_int, EnqueueWriteBuffer, cl_handle, cl_handle, cl_uint, size_t, size_t, const void *,     \
      CL_EVENTS)                                                                                   \
    X(cl_int, EnqueueReadBuffer, cl_handle, cl_handle, cl_uint, size_t, size_t, void *, CL_EVENTS) \
    X(cl_int, EnqueueCopyBuffer, cl_handle, cl_handle, cl_handle, size_t, size_t, size_t,          \
      CL_EVENTS)                                                                                   \
    X(cl_int, EnqueueFillBuffer, cl_handle, cl_handle, const void *, size_t, size_t, size_t,       \
      CL_EVENTS)                                                                                   \
    X(void *, EnqueueMapBuffer, cl_handle, cl_handle, cl_uint, cl_ulong, size_t, size_t,           \
      CL_EVENTS, cl_int *)                                                                         \
    X(cl_int, EnqueueUnmapMemObject, cl_handle, cl_handle, void *, CL_EVENTS)                      \
    X(cl_int, EnqueueBarrierWithWaitList, cl_handle, CL_EVENTS)                                    \
    X(cl_handle, CreateProgramWithSource, cl_handle, cl_uint, const char **, const size_t *,       \
      cl_int *)                                                                                    \
    X(cl_handle, CreateProgramWithBinary, cl_handle, cl_uint, const cl_handle *, const size_t *,   \
      const char **, cl_int *, cl_int *)                                                           \
    X(cl_int, BuildProgram, cl_handle, cl_uint, const cl_handle *, const char *, void *, void *)   \
    X(cl_int, GetProgramBuildInfo, cl_handle, cl_handle, CL_QUERY)                                 \
    X(cl_int, GetProgramInfo, cl_handle, CL_QUERY)                                                 \
    X(cl_int, ReleaseProgram, cl_handle)                                                           \
    X(cl_int, CreateKernelsInProgram, cl_handle, cl_uint, cl_handle *, cl_uint *)                  \
    X(cl_handle, CreateKernel, cl_handle, const char *, cl_int *)                                  \
    X(cl_int, GetKernelInfo, cl_handle, CL_QUERY)                                                  \
    X(cl_int, GetKernelArgInfo, cl_handle, cl_uint, CL_QUERY)                                      \
    X(cl_int, GetKernelWorkGroupInfo, cl_handle, cl_handle, CL_QUERY)                              \
    X(cl_int, SetKernelArg, cl_handle, cl_uint, size_t, const void *)                              \
    X(cl_int, EnqueueNDRangeKernel, cl_handle, cl_handle, cl_uint, const size_t *, const size_t *, \
      const size_t *, CL_EVENTS)                                                                   \
    X(cl_int, ReleaseKernel, cl_handle)
/* clang-format on */

/* clFinish() is kb_cl.Finish(), and so on. */
extern struct kb_opencl_api {
    KB_OPENCL_FUNCTIONS(KB_FUNCTION_POINTER)
} kb_cl;

/* Fills kb_cl, once. Gives NULL, or why it could not. */
const char *kb_opencl_load(void);

/* Turns an error into a failure. `doing` completes "while ...". */
kb_status kb_opencl_check(cl_int error, const char *doing);

#endif
