/* The table through which the loader calls us, and the calls that we lack. */
#include <string.h>

#include "compat/opencl/icd.h"

#define IMAGES "images"
#define GL "sharing with OpenGL"
#define EGL "sharing with EGL"
#define SVM "OpenCL 2.0's shared virtual memory"

/* clang-format off */

/* lines.sh reads this list too. */
#define IMPLEMENTED(CALL)                                                                          \
    CALL(clGetPlatformIDs) CALL(clGetPlatformInfo) CALL(clGetDeviceIDs) CALL(clGetDeviceInfo)      \
    CALL(clCreateContext) CALL(clCreateContextFromType) CALL(clRetainContext)                      \
    CALL(clReleaseContext) CALL(clGetContextInfo) CALL(clCreateCommandQueue)                       \
    CALL(clRetainCommandQueue) CALL(clReleaseCommandQueue) CALL(clGetCommandQueueInfo)             \
    CALL(clCreateBuffer) CALL(clRetainMemObject) CALL(clReleaseMemObject)                          \
    CALL(clGetSupportedImageFormats) CALL(clGetMemObjectInfo) CALL(clCreateProgramWithSource)      \
    CALL(clCreateProgramWithBinary) CALL(clRetainProgram) CALL(clReleaseProgram)                   \
    CALL(clBuildProgram) CALL(clUnloadCompiler) CALL(clGetProgramInfo)                             \
    CALL(clGetProgramBuildInfo) CALL(clCreateKernel) CALL(clCreateKernelsInProgram)                \
    CALL(clRetainKernel) CALL(clReleaseKernel) CALL(clSetKernelArg) CALL(clGetKernelInfo)          \
    CALL(clGetKernelWorkGroupInfo) CALL(clWaitForEvents) CALL(clGetEventInfo)                      \
    CALL(clRetainEvent) CALL(clReleaseEvent) CALL(clGetEventProfilingInfo) CALL(clFlush)           \
    CALL(clFinish) CALL(clEnqueueReadBuffer) CALL(clEnqueueWriteBuffer)                            \
    CALL(clEnqueueCopyBuffer) CALL(clEnqueueMapBuffer) CALL(clEnqueueUnmapMemObject)               \
    CALL(clEnqueueNDRangeKernel) CALL(clEnqueueTask) CALL(clEnqueueMarker)                         \
    CALL(clEnqueueWaitForEvents) CALL(clEnqueueBarrier) CALL(clGetExtensionFunctionAddress)        \
    CALL(clSetEventCallback) CALL(clCreateSubBuffer) CALL(clSetMemObjectDestructorCallback)        \
    CALL(clCreateUserEvent) CALL(clSetUserEventStatus) CALL(clEnqueueReadBufferRect)               \
    CALL(clEnqueueWriteBufferRect) CALL(clEnqueueCopyBufferRect) CALL(clRetainDevice)              \
    CALL(clReleaseDevice) CALL(clCompileProgram) CALL(clLinkProgram)                               \
    CALL(clUnloadPlatformCompiler) CALL(clGetKernelArgInfo) CALL(clEnqueueFillBuffer)              \
    CALL(clEnqueueMigrateMemObjects) CALL(clEnqueueMarkerWithWaitList)                             \
    CALL(clEnqueueBarrierWithWaitList) CALL(clGetExtensionFunctionAddressForPlatform)              \
    CALL(clCreateCommandQueueWithProperties) CALL(clSVMAlloc) CALL(clCreateBufferWithProperties)

/* FAILS(name, what) returns an error code. MAKES(name, before, what) returns an object, and puts
 * the code where the parameter after the first `before` points. */
#define UNSUPPORTED(FAILS, MAKES)                                                                  \
    FAILS(clSetCommandQueueProperty, "a call that OpenCL 1.1 removed")                             \
    MAKES(clCreateImage2D, 7, IMAGES) MAKES(clCreateImage3D, 9, IMAGES)                            \
    FAILS(clGetImageInfo, IMAGES) MAKES(clCreateSampler, 4, IMAGES)                                \
    FAILS(clRetainSampler, IMAGES) FAILS(clReleaseSampler, IMAGES)                                 \
    FAILS(clGetSamplerInfo, IMAGES) FAILS(clEnqueueReadImage, IMAGES)                              \
    FAILS(clEnqueueWriteImage, IMAGES) FAILS(clEnqueueCopyImage, IMAGES)                           \
    FAILS(clEnqueueCopyImageToBuffer, IMAGES) FAILS(clEnqueueCopyBufferToImage, IMAGES)            \
    MAKES(clEnqueueMapImage, 11, IMAGES) MAKES(clCreateImage, 5, IMAGES)                           \
    FAILS(clEnqueueFillImage, IMAGES) MAKES(clCreateSamplerWithProperties, 2, IMAGES)              \
    MAKES(clCreateImageWithProperties, 6, IMAGES)                                                  \
    FAILS(clEnqueueNativeKernel, "native kernels")                                                 \
    MAKES(clCreateFromGLBuffer, 3, GL) MAKES(clCreateFromGLTexture2D, 5, GL)                       \
    MAKES(clCreateFromGLTexture3D, 5, GL) MAKES(clCreateFromGLRenderbuffer, 3, GL)                 \
    FAILS(clGetGLObjectInfo, GL) FAILS(clGetGLTextureInfo, GL)                                     \
    FAILS(clEnqueueAcquireGLObjects, GL) FAILS(clEnqueueReleaseGLObjects, GL)                      \
    FAILS(clGetGLContextInfoKHR, GL) MAKES(clCreateEventFromGLsyncKHR, 2, GL)                      \
    MAKES(clCreateFromGLTexture, 5, GL)                                                            \
    FAILS(clCreateSubDevicesEXT, "sub-devices") FAILS(clRetainDeviceEXT, "sub-devices")            \
    FAILS(clReleaseDeviceEXT, "sub-devices") FAILS(clCreateSubDevices, "sub-devices")              \
    MAKES(clCreateProgramWithBuiltInKernels, 4, "built-in kernels")                                \
    MAKES(clCreateFromEGLImageKHR, 5, EGL) FAILS(clEnqueueAcquireEGLObjectsKHR, EGL)               \
    FAILS(clEnqueueReleaseEGLObjectsKHR, EGL) MAKES(clCreateEventFromEGLSyncKHR, 3, EGL)           \
    MAKES(clCreatePipe, 5, "OpenCL 2.0's pipes") FAILS(clGetPipeInfo, "OpenCL 2.0's pipes")        \
    FAILS(clSVMFree, SVM) FAILS(clEnqueueSVMFree, SVM) FAILS(clEnqueueSVMMemcpy, SVM)              \
    FAILS(clEnqueueSVMMemFill, SVM) FAILS(clEnqueueSVMMap, SVM) FAILS(clEnqueueSVMUnmap, SVM)      \
    FAILS(clSetKernelArgSVMPointer, SVM) FAILS(clSetKernelExecInfo, SVM)                           \
    FAILS(clEnqueueSVMMigrateMem, SVM)                                                             \
    FAILS(clGetKernelSubGroupInfoKHR, "sub-groups") FAILS(clGetKernelSubGroupInfo, "sub-groups")   \
    MAKES(clCloneKernel, 1, "OpenCL 2.1") FAILS(clGetDeviceAndHostTimer, "OpenCL 2.1")             \
    FAILS(clGetHostTimer, "OpenCL 2.1")                                                            \
    MAKES(clCreateProgramWithIL, 3, "SPIR-V")                                                      \
    FAILS(clSetProgramSpecializationConstant, "SPIR-V")                                            \
    FAILS(clSetDefaultDeviceCommandQueue, "queues on the device")                                  \
    FAILS(clSetProgramReleaseCallback, "OpenCL 2.2")                                               \
    FAILS(clSetContextDestructorCallback, "OpenCL 3.0")
/* clang-format on */

/* Every parameter of the API is passed like an integer. */
#define UNUSED(name) __attribute__((unused)) uintptr_t name
#define BEFORE_1 UNUSED(a)
#define BEFORE_2 BEFORE_1, UNUSED(b)
#define BEFORE_3 BEFORE_2, UNUSED(c)
#define BEFORE_4 BEFORE_3, UNUSED(d)
#define BEFORE_5 BEFORE_4, UNUSED(e)
#define BEFORE_6 BEFORE_5, UNUSED(f)
#define BEFORE_7 BEFORE_6, UNUSED(g)
#define BEFORE_9 BEFORE_7, UNUSED(h), UNUSED(i)
#define BEFORE_11 BEFORE_9, UNUSED(j), UNUSED(k)

/* A program may be linked to these directly, so each has the call's own symbol. In C it has another
 * name, which spares it the call's list of parameters. */
#define DEFINE_REFUSAL(result, name, answer, ...)                                                  \
    result refuse_##name(__VA_ARGS__) __asm__(#name);                                              \
    result refuse_##name(__VA_ARGS__)                                                              \
    {                                                                                              \
        ICD_ENTER_AS(#name);                                                                       \
        return answer;                                                                             \
    }
#define REFUSE(what) icd_unsupported(CL_INVALID_OPERATION, what)
#define DEFINE_FAILS(name, what) DEFINE_REFUSAL(cl_int, name, REFUSE(what), void)
#define DEFINE_MAKES(name, before, what)                                                           \
    DEFINE_REFUSAL(void *, name, icd_result(REFUSE(what), NULL, code), BEFORE_##before,            \
                   cl_int *code)

UNSUPPORTED(DEFINE_FAILS, DEFINE_MAKES)

void *clSVMAlloc(cl_context context, cl_ulong flags, size_t size, cl_uint alignment)
{
    ICD_ENTER;
    (void)context, (void)flags, (void)size, (void)alignment;
    return icd_result(REFUSE(SVM), NULL, NULL);
}

#define ENTRY(name) .name = (name),
#define REFUSAL(name, ...) .name = (void *)refuse_##name,

const cl_icd_dispatch icd_dispatch = {IMPLEMENTED(ENTRY) UNSUPPORTED(REFUSAL, REFUSAL)};

cl_int clIcdGetPlatformIDsKHR(cl_uint capacity, cl_platform_id *platforms, cl_uint *count)
{
    return clGetPlatformIDs(capacity, platforms, count);
}

void *clGetExtensionFunctionAddress(const char *name)
{
    if (name && strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
        return (void *)clIcdGetPlatformIDsKHR;
    return name && strcmp(name, "clGetPlatformInfo") == 0 ? (void *)clGetPlatformInfo : NULL;
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *name)
{
    (void)platform;
    return clGetExtensionFunctionAddress(name);
}
