/* The part of OpenCL 1.2's host API that the back end uses, from the ICD loader. That is
 * loaded at run time, so a program links and runs where there is no OpenCL. */
#ifndef KB_BACKENDS_OPENCL_API_H
#define KB_BACKENDS_OPENCL_API_H

/* 3.0 names one property that we ask of every driver. All the calls are 1.2's. */
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_ext.h>

#include "base/base.h"
#include "core/core.h"

/* clang-format off */
#define KB_OPENCL_FUNCTIONS(X)                                                                     \
    X(GetPlatformIDs) X(GetPlatformInfo) X(GetDeviceIDs) X(GetDeviceInfo) X(CreateContext)         \
    X(ReleaseContext) X(CreateCommandQueue) X(Flush) X(Finish) X(ReleaseCommandQueue)              \
    X(WaitForEvents) X(GetEventProfilingInfo) X(ReleaseEvent) X(CreateBuffer) X(CreateSubBuffer)   \
    X(ReleaseMemObject) X(EnqueueWriteBuffer) X(EnqueueReadBuffer) X(EnqueueCopyBuffer)            \
    X(EnqueueFillBuffer) X(EnqueueMapBuffer) X(EnqueueUnmapMemObject)                              \
    X(EnqueueBarrierWithWaitList) X(CreateProgramWithSource) X(CreateProgramWithBinary)            \
    X(BuildProgram) X(GetProgramBuildInfo) X(GetProgramInfo) X(ReleaseProgram)                     \
    X(CreateKernelsInProgram) X(CreateKernel) X(GetKernelInfo) X(GetKernelArgInfo)                 \
    X(GetKernelWorkGroupInfo) X(SetKernelArg) X(EnqueueNDRangeKernel) X(ReleaseKernel)
/* clang-format on */

#define KB_OPENCL_POINTER(name) __typeof__(cl##name) *(name);

/* clFinish() is kb_cl.Finish(), and so on. */
extern struct kb_opencl_api {
    KB_OPENCL_FUNCTIONS(KB_OPENCL_POINTER)
} kb_cl;

/* Fills kb_cl, once. Gives NULL, or why it could not. */
const char *kb_opencl_load(void);

/* Turns an error into a failure. `doing` completes "while ...". */
kb_status kb_opencl_check(cl_int error, const char *doing);

#endif
