/* Host-visible buffers on OpenCL.
 *
 * No command may use an OpenCL buffer while it is mapped, so there are two. One only provides
 * pinned memory, and stays mapped. Commands use its twin, which lies in that same memory where the
 * device shares the host's, and is otherwise brought into step by flushing and invalidating. A
 * staging buffer needs neither: a copy from it is a write from its pinned memory. */
#include <string.h>

#include "backends/opencl/internal.h"
#include "core/core.h"

static cl_int map_pinned_memory(kb_opencl_device *opened, kb_buffer *buffer)
{
    cl_int error = CL_SUCCESS;
    if (!opened->mapping_queue)
        opened->mapping_queue =
            kb_cl.CreateCommandQueue(opened->context, opened->device, 0, &error);
    if (error == CL_SUCCESS)
        buffer->mapped_impl = kb_cl.CreateBuffer(
            opened->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, buffer->size, NULL, &error);
    if (error == CL_SUCCESS)
        buffer->mapped = kb_cl.EnqueueMapBuffer(opened->mapping_queue, buffer->mapped_impl, true,
                                                CL_MAP_READ | CL_MAP_WRITE, 0, buffer->size, 0,
                                                NULL, NULL, &error);
    return error;
}

void kb_opencl_unmap(kb_buffer *buffer)
{
    const kb_opencl_device *opened = buffer->device->impl;
    if (buffer->mapped) {
        kb_cl.EnqueueUnmapMemObject(opened->mapping_queue, buffer->mapped_impl, buffer->mapped, 0,
                                    NULL, NULL);
        kb_cl.Finish(opened->mapping_queue);
    }
    if (buffer->mapped_impl)
        kb_cl.ReleaseMemObject(buffer->mapped_impl);
}

cl_int kb_opencl_create_mapped(kb_buffer *buffer, cl_ulong access, const void *host)
{
    kb_opencl_device *opened = buffer->device->impl;
    cl_int error = map_pinned_memory(opened, buffer);
    if (error == CL_SUCCESS) {
        if (host)
            memcpy(buffer->mapped, host, buffer->size);
        cl_ulong place = buffer->device->info.shares_host_memory ? CL_MEM_USE_HOST_PTR
                         : host                                  ? CL_MEM_COPY_HOST_PTR
                                                                 : 0;
        buffer->impl = kb_cl.CreateBuffer(opened->context, access | place, buffer->size,
                                          place ? buffer->mapped : NULL, &error);
    }
    if (error != CL_SUCCESS)
        kb_opencl_unmap(buffer);
    if (kb_opencl_is_staging(buffer))
        buffer->properties |= KB_HOST_COHERENT;
    return error;
}

bool kb_opencl_is_staging(const kb_buffer *buffer)
{
    return buffer->mapped && buffer->usage == KB_USAGE_COPY_SOURCE;
}

kb_status kb_opencl_flush(kb_buffer *buffer, size_t offset, size_t size)
{
    const kb_opencl_device *opened = buffer->device->impl;
    cl_int error = kb_cl.EnqueueWriteBuffer(opened->mapping_queue, buffer->impl, true, offset, size,
                                            buffer->mapped + offset, 0, NULL, NULL);
    /* A blocking write may return as soon as its source is free again. */
    if (error == CL_SUCCESS)
        error = kb_cl.Finish(opened->mapping_queue);
    return kb_opencl_check(error, "flushing a buffer");
}

kb_status kb_opencl_invalidate(kb_buffer *buffer, size_t offset, size_t size)
{
    const kb_opencl_device *opened = buffer->device->impl;
    return kb_opencl_check(kb_cl.EnqueueReadBuffer(opened->mapping_queue, buffer->impl, true,
                                                   offset, size, buffer->mapped + offset, 0, NULL,
                                                   NULL),
                           "invalidating a buffer");
}
