/* What the OpenCL back end's files share. Every `impl` but a device's and a program's is OpenCL's
 * own handle. */
#ifndef KB_BACKENDS_OPENCL_INTERNAL_H
#define KB_BACKENDS_OPENCL_INTERNAL_H

#include "backends/opencl/opencl.h"

typedef struct {
    cl_platform_id platform;
    cl_device_id device;
    cl_context context;
    cl_command_queue mapping_queue; /* made on first use, so that a flush waits for no other work */
} kb_opencl_device;

kb_status kb_opencl_open(kb_device *dev, const char *selector);
void kb_opencl_close(kb_device *dev);

/* mapping.c. `access` is CL_MEM_READ_ONLY or the like. Unmapping any other buffer does nothing. */
cl_int kb_opencl_create_mapped(kb_buffer *buffer, cl_ulong access, const void *host);
void kb_opencl_unmap(kb_buffer *buffer);
bool kb_opencl_is_staging(const kb_buffer *buffer);
kb_status kb_opencl_flush(kb_buffer *buffer, size_t offset, size_t size);
kb_status kb_opencl_invalidate(kb_buffer *buffer, size_t offset, size_t size);

/* Plain data. It is cached beside the binary, since a driver need only describe the kernels that
 * it compiled from source. */
typedef struct {
    char name[256];
    size_t param_count;
    bool takes_image;
    kb_param params[KB_MAX_ARGS];
} kb_opencl_signature;

typedef struct {
    cl_program program;
    kb_opencl_signature *signatures;
    size_t signature_count;
} kb_opencl_program;

kb_status kb_opencl_build(kb_program *program, const kb_source *source);
void kb_opencl_destroy_program(kb_program *program);

/* Fills in the signatures of a program that was just compiled. */
kb_status kb_opencl_describe_kernels(kb_opencl_program *built);
kb_status kb_opencl_create_kernel(kb_kernel *kernel);

#endif
