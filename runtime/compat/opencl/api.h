/* OpenCL 1.2's host API as the door implements it, so that building needs no OpenCL headers. */
#ifndef KB_COMPAT_OPENCL_API_H
#define KB_COMPAT_OPENCL_API_H

#include <stddef.h>
#include <stdint.h>

#include "compat/opencl/constants.h"

typedef int32_t cl_int;
typedef uint32_t cl_uint;
typedef uint64_t cl_ulong;

typedef struct icd_object *cl_platform_id;
typedef struct icd_device *cl_device_id;
typedef struct icd_context *cl_context;
typedef struct icd_queue *cl_command_queue;
typedef struct icd_buffer *cl_mem;
typedef struct icd_program *cl_program;
typedef struct icd_kernel *cl_kernel;
typedef struct icd_event *cl_event;

typedef void (*icd_object_callback)(void *object, void *data);
typedef void (*icd_event_callback)(cl_event event, cl_int status, void *data);

/* How every query ends, and every command; then the same as values. */
#define ICD_QUERY cl_uint name, size_t room, void *value, size_t *size_out
#define ICD_EVENTS cl_uint wait_count, const cl_event *wait_list, cl_event *event
#define ICD_THIS_QUERY (&(icd_query){name, room, value, size_out})
#define ICD_THESE_EVENTS (&(icd_events){wait_count, wait_list, event})

#define ICD_DEVICES cl_uint device_count, const cl_device_id *devices
#define ICD_RECTANGLES                                                                             \
    const size_t *, const size_t *, const size_t *, size_t, size_t, size_t, size_t

/* The loader's dispatch table, in its order:
 *   CALL(result, name, parameters...)    implemented
 *   FAILS(name, what)                    unsupported; it returns an error code
 *   MAKES(name, before, what)            likewise, but the code goes to the pointer that follows
 *                                        `before` other parameters
 *   GAP()                                for Windows only */
/* clang-format off */
#define ICD_FUNCTIONS(CALL, FAILS, MAKES, GAP)                                                     \
    CALL(cl_int, clGetPlatformIDs, cl_uint, cl_platform_id *, cl_uint *)                           \
    CALL(cl_int, clGetPlatformInfo, cl_platform_id, ICD_QUERY)                                     \
    CALL(cl_int, clGetDeviceIDs, cl_platform_id, cl_ulong, cl_uint, cl_device_id *, cl_uint *)     \
    CALL(cl_int, clGetDeviceInfo, cl_device_id, ICD_QUERY)                                         \
    CALL(cl_context, clCreateContext, const intptr_t *, ICD_DEVICES, void *, void *, cl_int *)     \
    CALL(cl_context, clCreateContextFromType, const intptr_t *, cl_ulong, void *, void *, cl_int *)\
    CALL(cl_int, clRetainContext, cl_context)                                                      \
    CALL(cl_int, clReleaseContext, cl_context)                                                     \
    CALL(cl_int, clGetContextInfo, cl_context, ICD_QUERY)                                          \
    CALL(cl_command_queue, clCreateCommandQueue, cl_context, cl_device_id, cl_ulong, cl_int *)     \
    CALL(cl_int, clRetainCommandQueue, cl_command_queue)                                           \
    CALL(cl_int, clReleaseCommandQueue, cl_command_queue)                                          \
    CALL(cl_int, clGetCommandQueueInfo, cl_command_queue, ICD_QUERY)                               \
    FAILS(clSetCommandQueueProperty, "a call that OpenCL 1.1 removed")                             \
    CALL(cl_mem, clCreateBuffer, cl_context, cl_ulong, size_t, void *, cl_int *)                   \
    MAKES(clCreateImage2D, 7, "images")                                                            \
    MAKES(clCreateImage3D, 9, "images")                                                            \
    CALL(cl_int, clRetainMemObject, cl_mem)                                                        \
    CALL(cl_int, clReleaseMemObject, cl_mem)                                                       \
    CALL(cl_int, clGetSupportedImageFormats, cl_context, cl_ulong, cl_uint, cl_uint, void *,       \
         cl_uint *)                                                                                \
    CALL(cl_int, clGetMemObjectInfo, cl_mem, ICD_QUERY)                                            \
    FAILS(clGetImageInfo, "images")                                                                \
    MAKES(clCreateSampler, 4, "images")                                                            \
    FAILS(clRetainSampler, "images")                                                               \
    FAILS(clReleaseSampler, "images")                                                              \
    FAILS(clGetSamplerInfo, "images")                                                              \
    CALL(cl_program, clCreateProgramWithSource, cl_context, cl_uint, const char **, const size_t *,\
         cl_int *)                                                                                 \
    CALL(cl_program, clCreateProgramWithBinary, cl_context, ICD_DEVICES, const size_t *,           \
         const char **, cl_int *, cl_int *)                                                        \
    CALL(cl_int, clRetainProgram, cl_program)                                                      \
    CALL(cl_int, clReleaseProgram, cl_program)                                                     \
    CALL(cl_int, clBuildProgram, cl_program, ICD_DEVICES, const char *, icd_object_callback, void *)\
    CALL(cl_int, clUnloadCompiler, void)                                                           \
    CALL(cl_int, clGetProgramInfo, cl_program, ICD_QUERY)                                          \
    CALL(cl_int, clGetProgramBuildInfo, cl_program, cl_device_id, ICD_QUERY)                       \
    CALL(cl_kernel, clCreateKernel, cl_program, const char *, cl_int *)                            \
    CALL(cl_int, clCreateKernelsInProgram, cl_program, cl_uint, cl_kernel *, cl_uint *)            \
    CALL(cl_int, clRetainKernel, cl_kernel)                                                        \
    CALL(cl_int, clReleaseKernel, cl_kernel)                                                       \
    CALL(cl_int, clSetKernelArg, cl_kernel, cl_uint, size_t, const void *)                         \
    CALL(cl_int, clGetKernelInfo, cl_kernel, ICD_QUERY)                                            \
    CALL(cl_int, clGetKernelWorkGroupInfo, cl_kernel, cl_device_id, ICD_QUERY)                     \
    CALL(cl_int, clWaitForEvents, cl_uint, const cl_event *)                                       \
    CALL(cl_int, clGetEventInfo, cl_event, ICD_QUERY)                                              \
    CALL(cl_int, clRetainEvent, cl_event)                                                          \
    CALL(cl_int, clReleaseEvent, cl_event)                                                         \
    CALL(cl_int, clGetEventProfilingInfo, cl_event, ICD_QUERY)                                     \
    CALL(cl_int, clFlush, cl_command_queue)                                                        \
    CALL(cl_int, clFinish, cl_command_queue)                                                       \
    CALL(cl_int, clEnqueueReadBuffer, cl_command_queue, cl_mem, cl_uint, size_t, size_t, void *,   \
         ICD_EVENTS)                                                                               \
    CALL(cl_int, clEnqueueWriteBuffer, cl_command_queue, cl_mem, cl_uint, size_t, size_t,          \
         const void *, ICD_EVENTS)                                                                 \
    CALL(cl_int, clEnqueueCopyBuffer, cl_command_queue, cl_mem, cl_mem, size_t, size_t, size_t,    \
         ICD_EVENTS)                                                                               \
    FAILS(clEnqueueReadImage, "images")                                                            \
    FAILS(clEnqueueWriteImage, "images")                                                           \
    FAILS(clEnqueueCopyImage, "images")                                                            \
    FAILS(clEnqueueCopyImageToBuffer, "images")                                                    \
    FAILS(clEnqueueCopyBufferToImage, "images")                                                    \
    CALL(void *, clEnqueueMapBuffer, cl_command_queue, cl_mem, cl_uint, cl_ulong, size_t, size_t,  \
         ICD_EVENTS, cl_int *)                                                                     \
    MAKES(clEnqueueMapImage, 11, "images")                                                         \
    CALL(cl_int, clEnqueueUnmapMemObject, cl_command_queue, cl_mem, void *, ICD_EVENTS)            \
    CALL(cl_int, clEnqueueNDRangeKernel, cl_command_queue, cl_kernel, cl_uint, const size_t *,     \
         const size_t *, const size_t *, ICD_EVENTS)                                               \
    CALL(cl_int, clEnqueueTask, cl_command_queue, cl_kernel, ICD_EVENTS)                           \
    FAILS(clEnqueueNativeKernel, "native kernels")                                                 \
    CALL(cl_int, clEnqueueMarker, cl_command_queue, cl_event *)                                    \
    CALL(cl_int, clEnqueueWaitForEvents, cl_command_queue, cl_uint, const cl_event *)              \
    CALL(cl_int, clEnqueueBarrier, cl_command_queue)                                               \
    CALL(void *, clGetExtensionFunctionAddress, const char *)                                      \
    MAKES(clCreateFromGLBuffer, 3, "sharing with OpenGL")                                          \
    MAKES(clCreateFromGLTexture2D, 5, "sharing with OpenGL")                                       \
    MAKES(clCreateFromGLTexture3D, 5, "sharing with OpenGL")                                       \
    MAKES(clCreateFromGLRenderbuffer, 3, "sharing with OpenGL")                                    \
    FAILS(clGetGLObjectInfo, "sharing with OpenGL")                                                \
    FAILS(clGetGLTextureInfo, "sharing with OpenGL")                                               \
    FAILS(clEnqueueAcquireGLObjects, "sharing with OpenGL")                                        \
    FAILS(clEnqueueReleaseGLObjects, "sharing with OpenGL")                                        \
    FAILS(clGetGLContextInfoKHR, "sharing with OpenGL")                                            \
    GAP() GAP() GAP() GAP() GAP() GAP()                                                            \
    CALL(cl_int, clSetEventCallback, cl_event, cl_int, icd_event_callback, void *)                 \
    CALL(cl_mem, clCreateSubBuffer, cl_mem, cl_ulong, cl_uint, const void *, cl_int *)             \
    CALL(cl_int, clSetMemObjectDestructorCallback, cl_mem, icd_object_callback, void *)            \
    CALL(cl_event, clCreateUserEvent, cl_context, cl_int *)                                        \
    CALL(cl_int, clSetUserEventStatus, cl_event, cl_int)                                           \
    CALL(cl_int, clEnqueueReadBufferRect, cl_command_queue, cl_mem, cl_uint, ICD_RECTANGLES, void *,\
         ICD_EVENTS)                                                                               \
    CALL(cl_int, clEnqueueWriteBufferRect, cl_command_queue, cl_mem, cl_uint, ICD_RECTANGLES,      \
         const void *, ICD_EVENTS)                                                                 \
    CALL(cl_int, clEnqueueCopyBufferRect, cl_command_queue, cl_mem, cl_mem, ICD_RECTANGLES,        \
         ICD_EVENTS)                                                                               \
    FAILS(clCreateSubDevicesEXT, "sub-devices")                                                    \
    FAILS(clRetainDeviceEXT, "sub-devices")                                                        \
    FAILS(clReleaseDeviceEXT, "sub-devices")                                                       \
    MAKES(clCreateEventFromGLsyncKHR, 2, "sharing with OpenGL")                                    \
    FAILS(clCreateSubDevices, "sub-devices")                                                       \
    CALL(cl_int, clRetainDevice, cl_device_id)                                                     \
    CALL(cl_int, clReleaseDevice, cl_device_id)                                                    \
    MAKES(clCreateImage, 5, "images")                                                              \
    MAKES(clCreateProgramWithBuiltInKernels, 4, "built-in kernels")                                \
    CALL(cl_int, clCompileProgram, cl_program, ICD_DEVICES, const char *, cl_uint,                 \
         const cl_program *, const char **, icd_object_callback, void *)                           \
    CALL(cl_program, clLinkProgram, cl_context, ICD_DEVICES, const char *, cl_uint,                \
         const cl_program *, icd_object_callback, void *, cl_int *)                                \
    CALL(cl_int, clUnloadPlatformCompiler, cl_platform_id)                                         \
    CALL(cl_int, clGetKernelArgInfo, cl_kernel, cl_uint, ICD_QUERY)                                \
    CALL(cl_int, clEnqueueFillBuffer, cl_command_queue, cl_mem, const void *, size_t, size_t,      \
         size_t, ICD_EVENTS)                                                                       \
    FAILS(clEnqueueFillImage, "images")                                                            \
    CALL(cl_int, clEnqueueMigrateMemObjects, cl_command_queue, cl_uint, const cl_mem *, cl_ulong,  \
         ICD_EVENTS)                                                                               \
    CALL(cl_int, clEnqueueMarkerWithWaitList, cl_command_queue, ICD_EVENTS)                        \
    CALL(cl_int, clEnqueueBarrierWithWaitList, cl_command_queue, ICD_EVENTS)                       \
    CALL(void *, clGetExtensionFunctionAddressForPlatform, cl_platform_id, const char *)           \
    MAKES(clCreateFromGLTexture, 5, "sharing with OpenGL")                                         \
    GAP() GAP() GAP() GAP() GAP() GAP() GAP() GAP() GAP() GAP()                                    \
    MAKES(clCreateFromEGLImageKHR, 5, "sharing with EGL")                                          \
    FAILS(clEnqueueAcquireEGLObjectsKHR, "sharing with EGL")                                       \
    FAILS(clEnqueueReleaseEGLObjectsKHR, "sharing with EGL")                                       \
    MAKES(clCreateEventFromEGLSyncKHR, 3, "sharing with EGL")                                      \
    CALL(cl_command_queue, clCreateCommandQueueWithProperties, cl_context, cl_device_id,           \
         const cl_ulong *, cl_int *)                                                               \
    MAKES(clCreatePipe, 5, "OpenCL 2.0's pipes")                                                   \
    FAILS(clGetPipeInfo, "OpenCL 2.0's pipes")                                                     \
    CALL(void *, clSVMAlloc, cl_context, cl_ulong, size_t, cl_uint)                                \
    FAILS(clSVMFree, ICD_SVM)                                                                      \
    FAILS(clEnqueueSVMFree, ICD_SVM)                                                               \
    FAILS(clEnqueueSVMMemcpy, ICD_SVM)                                                             \
    FAILS(clEnqueueSVMMemFill, ICD_SVM)                                                            \
    FAILS(clEnqueueSVMMap, ICD_SVM)                                                                \
    FAILS(clEnqueueSVMUnmap, ICD_SVM)                                                              \
    MAKES(clCreateSamplerWithProperties, 2, "images")                                              \
    FAILS(clSetKernelArgSVMPointer, ICD_SVM)                                                       \
    FAILS(clSetKernelExecInfo, ICD_SVM)                                                            \
    FAILS(clGetKernelSubGroupInfoKHR, "sub-groups")                                                \
    MAKES(clCloneKernel, 1, "OpenCL 2.1")                                                          \
    MAKES(clCreateProgramWithIL, 3, "SPIR-V")                                                      \
    FAILS(clEnqueueSVMMigrateMem, ICD_SVM)                                                         \
    FAILS(clGetDeviceAndHostTimer, "OpenCL 2.1")                                                   \
    FAILS(clGetHostTimer, "OpenCL 2.1")                                                            \
    FAILS(clGetKernelSubGroupInfo, "sub-groups")                                                   \
    FAILS(clSetDefaultDeviceCommandQueue, "queues on the device")                                  \
    FAILS(clSetProgramReleaseCallback, "OpenCL 2.2")                                               \
    FAILS(clSetProgramSpecializationConstant, "SPIR-V")                                            \
    CALL(cl_mem, clCreateBufferWithProperties, cl_context, const cl_ulong *, cl_ulong, size_t,     \
         void *, cl_int *)                                                                         \
    MAKES(clCreateImageWithProperties, 6, "images")                                                \
    FAILS(clSetContextDestructorCallback, "OpenCL 3.0")
/* clang-format on */

#define ICD_SVM "OpenCL 2.0's shared virtual memory"

#define ICD_NOTHING(...)
#define ICD_DECLARE(result, name, ...) result name(__VA_ARGS__); /* NOLINT */
ICD_FUNCTIONS(ICD_DECLARE, ICD_NOTHING, ICD_NOTHING, ICD_NOTHING)

#endif
