/* Buffers and sub-buffers. */
#include <stdlib.h>

#include "compat/opencl/commands.h"

enum {
    KERNEL_ACCESS = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY,
    HOST_ACCESS = CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS,
    PLACEMENT = CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR,
};

static kb_map of_serial; /* the simulator's, in this process */

void icd_add_history(kb_facts *facts)
{
    cl_mem buffer = (cl_mem)(uintptr_t)kb_map_get(&of_serial, facts->object.serial);
    if (!buffer || facts->object.size != buffer->size)
        return;
    facts->object.made = icd_source_line(buffer->object.made);
    facts->allocator = kb_say("clCreateBuffer");
    facts->uploaded = buffer->writes == 1 ? buffer->uploaded : 0;
    facts->upload = icd_source_line(buffer->upload);
}

static void destroy(void *object)
{
    cl_mem buffer = object;
    while (buffer->callback_count > 0)
        icd_post(buffer->callbacks[--buffer->callback_count]);
    free(buffer->callbacks);
    if (buffer->root != buffer) {
        icd_drop(buffer->root);
        return;
    }
    icd_unwatch_host_array(buffer);
    if (kb_compat_is_local())
        kb_map_remove(&of_serial, kb_sim_buffer_serial(buffer->buffer));
    kb_buffer_destroy(buffer->buffer);
    icd_free_mirror(buffer);
    free(buffer->mappings);
}

static cl_int check_flags(cl_ulong flags, cl_ulong allowed)
{
    if (flags & ~allowed)
        return icd_refuse(CL_INVALID_VALUE, "the flags have the bits %#zx, which do not apply here",
                          (size_t)(flags & ~allowed));
    if (__builtin_popcountll(flags & KERNEL_ACCESS) > 1)
        return icd_refuse(CL_INVALID_VALUE, "choose one of CL_MEM_READ_WRITE, CL_MEM_READ_ONLY and "
                                            "CL_MEM_WRITE_ONLY");
    if (__builtin_popcountll(flags & HOST_ACCESS) > 1)
        return icd_refuse(CL_INVALID_VALUE, "choose one of the CL_MEM_HOST_ flags");
    if ((flags & CL_MEM_USE_HOST_PTR) && (flags & PLACEMENT) != CL_MEM_USE_HOST_PTR)
        return icd_refuse(CL_INVALID_VALUE,
                          "CL_MEM_USE_HOST_PTR excludes CL_MEM_ALLOC_HOST_PTR and "
                          "CL_MEM_COPY_HOST_PTR");
    return CL_SUCCESS;
}

static cl_int check_contents(cl_ulong flags, size_t size, const void *host)
{
    bool needs_host = flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR);
    if (size == 0 || size > icd_limits()->max_buffer_size)
        return icd_refuse(CL_INVALID_BUFFER_SIZE, "the size is %zu bytes; it must be from 1 to %zu",
                          size, icd_limits()->max_buffer_size);
    if (needs_host && !host)
        return icd_refuse(CL_INVALID_HOST_PTR, "the flags ask for host memory, but it is NULL");
    if (host && !needs_host)
        return icd_refuse(CL_INVALID_HOST_PTR, "host memory is given, but the flags have neither "
                                               "CL_MEM_COPY_HOST_PTR nor CL_MEM_USE_HOST_PTR");
    return host ? icd_check_host_memory(host, size) : CL_SUCCESS;
}

unsigned icd_kernel_access(cl_ulong flags)
{
    return (flags & CL_MEM_READ_ONLY ? KB_READ_ONLY : 0) |
           (flags & CL_MEM_WRITE_ONLY ? KB_WRITE_ONLY : 0);
}

static cl_int create(cl_context context, cl_ulong flags, size_t size, void *host, cl_mem *out)
{
    ICD_TRY(icd_check(ICD_CONTEXT, context));
    ICD_TRY(check_flags(flags, KERNEL_ACCESS | HOST_ACCESS | PLACEMENT));
    ICD_TRY(check_contents(flags, size, host));
    kb_buffer *made = NULL;
    kb_buffer_desc desc = {.size = size, .flags = icd_kernel_access(flags), .host = host};
    if (host)
        desc.flags |= KB_COPY_HOST;
    ICD_TRY(icd_from_runtime(kb_buffer_create(kb_compat_device(), &desc, &made)));

    cl_mem buffer = *out = icd_new(ICD_BUFFER, sizeof *buffer, context, destroy);
    buffer->root = buffer;
    buffer->size = size;
    buffer->flags = flags ? flags : CL_MEM_READ_WRITE;
    buffer->buffer = made;
    buffer->host = flags & CL_MEM_USE_HOST_PTR ? host : NULL;
    buffer->has_contents = host != NULL;
    if (buffer->host)
        icd_watch_host_array(buffer);
    if (kb_compat_is_local())
        kb_map_put(&of_serial, kb_sim_buffer_serial(made), (uintptr_t)buffer);
    return CL_SUCCESS;
}

cl_mem clCreateBuffer(cl_context context, cl_ulong flags, size_t size, void *host, cl_int *code)
{
    ICD_ENTER;
    cl_mem made = NULL;
    return icd_result(create(context, flags, size, host, &made), &made, code);
}

cl_mem clCreateBufferWithProperties(cl_context context, const cl_ulong *properties, cl_ulong flags,
                                    size_t size, void *host, cl_int *code)
{
    ICD_ENTER;
    cl_mem made = NULL;
    return icd_result(properties && properties[0]
                          ? icd_unsupported(CL_INVALID_PROPERTY, "a buffer's properties")
                          : create(context, flags, size, host, &made),
                      &made, code);
}

/* A sub-buffer may only take rights away. */
static cl_int inherit_flags(cl_ulong parent, cl_ulong *flags)
{
    ICD_TRY(check_flags(*flags, KERNEL_ACCESS | HOST_ACCESS));
    cl_ulong kernel = *flags & KERNEL_ACCESS, host = *flags & HOST_ACCESS;
    if ((kernel && icd_kernel_access(parent) && !(kernel & parent)) ||
        (host && host != CL_MEM_HOST_NO_ACCESS && (parent & HOST_ACCESS) && !(host & parent)))
        return icd_refuse(CL_INVALID_VALUE, "the flags allow what the parent's flags forbid");
    *flags |= parent & (PLACEMENT | (kernel ? 0 : KERNEL_ACCESS) | (host ? 0 : HOST_ACCESS));
    return CL_SUCCESS;
}

static cl_int create_part(cl_mem parent, cl_ulong flags, cl_uint type, const size_t *region,
                          cl_mem *out)
{
    ICD_TRY(icd_check(ICD_BUFFER, parent));
    if (parent->root != parent)
        return icd_refuse(CL_INVALID_MEM_OBJECT, "a sub-buffer cannot be divided again");
    ICD_TRY(inherit_flags(parent->flags, &flags));
    if (type != CL_BUFFER_CREATE_TYPE_REGION || !region)
        return icd_refuse(CL_INVALID_VALUE, "it needs CL_BUFFER_CREATE_TYPE_REGION and a region");
    size_t origin = region[0], size = region[1];
    if (size == 0)
        return icd_refuse(CL_INVALID_BUFFER_SIZE, "the region is empty");
    ICD_TRY(icd_check_range(parent, KB_ASKS_FOR, origin, size));
    if (origin % ICD_ALIGNMENT != 0)
        return icd_refuse(CL_MISALIGNED_SUB_BUFFER_OFFSET,
                          "the origin, %zu, is no multiple of %d bytes; "
                          "CL_DEVICE_MEM_BASE_ADDR_ALIGN gives that figure in bits",
                          origin, ICD_ALIGNMENT);
    cl_mem part = *out = icd_new(ICD_BUFFER, sizeof *part, parent->object.context, destroy);
    part->root = icd_hold(parent);
    part->origin = origin;
    part->size = size;
    part->flags = flags;
    return CL_SUCCESS;
}

cl_mem clCreateSubBuffer(cl_mem parent, cl_ulong flags, cl_uint type, const void *region,
                         cl_int *code)
{
    ICD_ENTER;
    cl_mem made = NULL;
    return icd_result(create_part(parent, flags, type, region, &made), &made, code);
}

cl_int clRetainMemObject(cl_mem buffer)
{
    ICD_ENTER;
    return icd_retain(ICD_BUFFER, buffer);
}

cl_int clReleaseMemObject(cl_mem buffer)
{
    ICD_ENTER;
    ICD_TRY(icd_release(ICD_BUFFER, buffer));
    icd_await_callbacks();
    return CL_SUCCESS;
}

cl_int clSetMemObjectDestructorCallback(cl_mem buffer, icd_buffer_callback function, void *data)
{
    ICD_ENTER;
    ICD_TRY(icd_check(ICD_BUFFER, buffer));
    if (!function)
        return icd_refuse(CL_INVALID_VALUE, "the function is NULL");
    *KB_PUSH(buffer->callbacks, buffer->callback_count) =
        (icd_callback){.on_buffer = function, .object = buffer, .data = data};
    return CL_SUCCESS;
}

static cl_uint count_mappings(cl_mem buffer)
{
    cl_uint count = 0;
    for (size_t i = 0; i < buffer->root->mapping_count; i++)
        count += buffer->root->mappings[i].through == buffer;
    return count;
}

cl_int clGetMemObjectInfo(cl_mem buffer, ICD_QUERY)
{
    ICD_ENTER;
    const icd_query *query = ICD_THIS_QUERY;
    ICD_TRY(icd_check(ICD_BUFFER, buffer));
    cl_mem root = buffer->root;
    switch (name) {
    case CL_MEM_TYPE:
        return ICD_ANSWER(query, cl_uint, CL_MEM_OBJECT_BUFFER);
    case CL_MEM_FLAGS:
        return ICD_ANSWER(query, cl_ulong, buffer->flags);
    case CL_MEM_SIZE:
        return ICD_ANSWER(query, size_t, buffer->size);
    case CL_MEM_HOST_PTR:
        return ICD_ANSWER(query, void *, root->host ? root->host + buffer->origin : NULL);
    case CL_MEM_MAP_COUNT:
        return ICD_ANSWER(query, cl_uint, count_mappings(buffer));
    case CL_MEM_REFERENCE_COUNT:
        return ICD_ANSWER(query, cl_uint, buffer->object.references);
    case CL_MEM_CONTEXT:
        return ICD_ANSWER(query, void *, icd_lend(buffer->object.context));
    case CL_MEM_ASSOCIATED_MEMOBJECT:
        return ICD_ANSWER(query, void *, root == buffer ? NULL : icd_lend(root));
    case CL_MEM_OFFSET:
        return ICD_ANSWER(query, size_t, buffer->origin);
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int icd_check_range(cl_mem buffer, kb_verb verb, size_t offset, size_t size)
{
    if (offset <= buffer->size && size <= buffer->size - offset)
        return CL_SUCCESS;
    return ICD_FAULT(
        CL_INVALID_VALUE, KB_CAUSE_OUTSIDE_BUFFER, .verb = verb, .size = size,
        .offset = (int64_t)offset,
        .object = {.size = buffer->size, .made = icd_source_line(buffer->object.made)});
}

cl_int icd_check_host_access(cl_mem buffer, bool reads, bool writes)
{
    if ((reads && (buffer->flags & HOST_ACCESS & ~CL_MEM_HOST_READ_ONLY)) ||
        (writes && (buffer->flags & HOST_ACCESS & ~CL_MEM_HOST_WRITE_ONLY)))
        return icd_refuse(CL_INVALID_OPERATION, "the buffer's CL_MEM_HOST_ flag forbids this");
    return CL_SUCCESS;
}
