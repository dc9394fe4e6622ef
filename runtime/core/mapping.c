/* Kinds of memory, usage flags, and the host's view of a buffer. */
#include "core/internal.h"

enum { ALL_USAGES = KB_USAGE_KERNEL | KB_USAGE_COPY_SOURCE | KB_USAGE_COPY_DESTINATION };

kb_status kb_check_memory(const kb_buffer_desc *desc, const char *name)
{
    if (desc->memory > KB_MEMORY_AUTO)
        return kb_fail(KB_INVALID,
                       "%s: .memory is %u; choose KB_MEMORY_DEVICE, KB_MEMORY_HOST or "
                       "KB_MEMORY_AUTO",
                       name, desc->memory);
    if (desc->usage & ~(unsigned)ALL_USAGES)
        return kb_fail(KB_INVALID, "%s: .usage is %#x, which has unknown bits; use KB_USAGE_ flags",
                       name, desc->usage);
    if (desc->memory != KB_MEMORY_DEVICE && (desc->flags & (KB_USE_HOST | KB_ALLOC_HOST)))
        return kb_fail(KB_INVALID, "%s: .memory and %s both say where it lives; drop one of them",
                       name, desc->flags & KB_USE_HOST ? "KB_USE_HOST" : "KB_ALLOC_HOST");
    return KB_OK;
}

unsigned kb_properties_for(const kb_device *dev, const kb_buffer_desc *desc)
{
    bool is_shared = dev->info.shares_host_memory;
    bool is_on_host =
        desc->memory == KB_MEMORY_HOST || (desc->flags & (KB_USE_HOST | KB_ALLOC_HOST));
    bool is_visible =
        desc->memory == KB_MEMORY_HOST || (desc->memory == KB_MEMORY_AUTO && is_shared);
    return (is_shared || !is_on_host ? KB_DEVICE_LOCAL : 0) | (is_visible ? KB_HOST_VISIBLE : 0);
}

kb_status kb_check_usage(const kb_buffer *buffer, unsigned usage)
{
    if (!buffer->usage || (buffer->usage & usage))
        return KB_OK;
    const char *use = "the destination of a copy";
    const char *flag = "KB_USAGE_COPY_DESTINATION";
    if (usage == KB_USAGE_KERNEL) {
        use = "a kernel's argument";
        flag = "KB_USAGE_KERNEL";
    } else if (usage == KB_USAGE_COPY_SOURCE) {
        use = "the source of a copy";
        flag = "KB_USAGE_COPY_SOURCE";
    }
    return kb_fail(KB_INVALID,
                   "%s is used as %s, but was not created for that; add %s to its .usage",
                   kb_buffer_name(buffer).text, use, flag);
}

unsigned kb_buffer_properties(const kb_buffer *buffer)
{
    return kb_handle_alive(KB_HANDLE_BUFFER, buffer) ? buffer->properties : 0;
}

static kb_status check_visible(const kb_buffer *buffer, const char *where)
{
    KB_TRY(kb_handle_check(KB_HANDLE_BUFFER, buffer, where));
    if (buffer->mapped)
        return KB_OK;
    return kb_fail(KB_INVALID, "%s: %s is not host-visible; %s", where, kb_buffer_name(buffer).text,
                   buffer->memory == KB_MEMORY_AUTO
                       ? "ask kb_buffer_properties() first, and on such a device copy to it from a "
                         "staging buffer"
                       : "create it with .memory = KB_MEMORY_HOST, or copy to it from a staging "
                         "buffer that is");
}

kb_status kb_buffer_map(kb_buffer *buffer, void **out)
{
    KB_TRY(kb_check_out(out, __func__));
    *out = NULL;
    KB_TRY(check_visible(buffer, __func__));
    *out = buffer->mapped;
    return KB_OK;
}

kb_status kb_buffer_flush(kb_buffer *buffer, size_t offset, size_t size)
{
    KB_TRY(check_visible(buffer, __func__));
    KB_TRY(kb_check_range(buffer, "flushing", offset, size));
    if (size == 0 || (buffer->properties & KB_HOST_COHERENT))
        return KB_OK;
    return buffer->device->backend->flush(buffer, offset, size);
}

kb_status kb_buffer_invalidate(kb_buffer *buffer, size_t offset, size_t size)
{
    KB_TRY(check_visible(buffer, __func__));
    KB_TRY(kb_check_range(buffer, "invalidating", offset, size));
    if (size == 0 || (buffer->properties & KB_HOST_COHERENT))
        return KB_OK;
    return buffer->device->backend->invalidate(buffer, offset, size);
}
