#include <stdio.h>

#include "core/internal.h"

enum {
    ACCESS_FLAGS = KB_READ_ONLY | KB_WRITE_ONLY,
    HOST_FLAGS = KB_USE_HOST | KB_ALLOC_HOST | KB_COPY_HOST,
};

kb_phrase kb_buffer_name(const kb_buffer *buffer)
{
    if (buffer->label[0])
        return kb_say("buffer \"%s\"", buffer->label);
    return kb_say("the %zu-byte buffer", buffer->size);
}

static kb_status check_flags(const kb_buffer_desc *desc, const char *name)
{
    unsigned flags = desc->flags;
    bool wants_host = flags & (KB_USE_HOST | KB_COPY_HOST);
    if (flags & ~(unsigned)(ACCESS_FLAGS | HOST_FLAGS))
        return kb_fail(KB_INVALID,
                       "%s: .flags is %#x, which has unknown bits; use kb.h's KB_ flags", name,
                       flags);
    if ((flags & ACCESS_FLAGS) == ACCESS_FLAGS)
        return kb_fail(KB_INVALID,
                       "%s: .flags has both KB_READ_ONLY and KB_WRITE_ONLY; choose one, or use "
                       "KB_READ_WRITE",
                       name);
    if ((flags & KB_USE_HOST) && (flags & HOST_FLAGS) != KB_USE_HOST)
        return kb_fail(KB_INVALID,
                       "%s: KB_USE_HOST keeps the bytes in .host itself, so it excludes %s; drop "
                       "one of them",
                       name, flags & KB_COPY_HOST ? "KB_COPY_HOST" : "KB_ALLOC_HOST");
    if (wants_host && !desc->host)
        return kb_fail(KB_INVALID, "%s: .flags has %s, but .host is NULL; point it at the data",
                       name, flags & KB_USE_HOST ? "KB_USE_HOST" : "KB_COPY_HOST");
    if (!wants_host && desc->host)
        return kb_fail(KB_INVALID,
                       "%s: .host is set, but .flags does not say what to do with it; add "
                       "KB_COPY_HOST or KB_USE_HOST",
                       name);
    return KB_OK;
}

static kb_status check_size(const kb_device *dev, size_t size, const char *name)
{
    const kb_device_info *info = &dev->info;
    if (size == 0)
        return kb_fail(KB_INVALID, "%s: .size is 0; give its size in bytes, at least 1", name);
    if (size > PTRDIFF_MAX)
        return kb_fail(KB_NO_MEMORY,
                       "%s: .size is %zu, which looks like the negative number %td; check how it "
                       "is computed",
                       name, size, (ptrdiff_t)size);
    if (size > info->max_buffer_size)
        return kb_fail(KB_NO_MEMORY,
                       "%s: .size is %zu bytes, but a buffer on %s holds at most %zu; split the "
                       "data",
                       name, size, info->name, info->max_buffer_size);
    if (size > info->global_memory || dev->allocated > info->global_memory - size)
        return kb_fail(KB_NO_MEMORY,
                       "%s: %zu bytes do not fit beside the %zu in use, as %s has %zu; destroy "
                       "buffers that are no longer needed",
                       name, size, dev->allocated, info->name, info->global_memory);
    return KB_OK;
}

static kb_buffer *new_buffer(kb_device *dev, const kb_buffer_desc *desc)
{
    kb_buffer *buffer = kb_handle_new(KB_HANDLE_BUFFER, sizeof *buffer);
    *buffer = (kb_buffer){.device = dev,
                          .size = desc->size,
                          .flags = desc->flags,
                          .memory = desc->memory,
                          .usage = desc->usage,
                          .properties = kb_properties_for(dev, desc)};
    snprintf(buffer->label, sizeof buffer->label, "%s", desc->label ? desc->label : "");
    return buffer;
}

static kb_buffer *enlist(kb_buffer *buffer)
{
    buffer->device->allocated += buffer->size;
    return KB_LINK(buffer->device->buffers, buffer);
}

kb_status kb_buffer_create(kb_device *dev, const kb_buffer_desc *desc, kb_buffer **out)
{
    KB_TRY(kb_check_out(out, __func__));
    *out = NULL;
    KB_TRY(kb_handle_check(KB_HANDLE_DEVICE, dev, __func__));
    if (!desc)
        return kb_fail(KB_INVALID, "kb_buffer_create: the descriptor is NULL; give at least .size");
    kb_phrase name = desc->label ? kb_say("buffer \"%.63s\"", desc->label) : kb_say("%s", __func__);
    KB_TRY(check_flags(desc, name.text));
    KB_TRY(kb_check_memory(desc, name.text));
    KB_TRY(check_size(dev, desc->size, name.text));

    kb_buffer *buffer = new_buffer(dev, desc);
    kb_status status = dev->backend->buffer_create(buffer, desc->host);
    if (status != KB_OK) {
        kb_handle_free(buffer);
        return status;
    }
    *out = enlist(buffer);
    return KB_OK;
}

kb_buffer *kb_buffer_adopt(kb_device *dev, const kb_buffer_desc *desc, void *impl)
{
    kb_buffer *buffer = new_buffer(dev, desc);
    buffer->impl = impl;
    return enlist(buffer);
}

void kb_buffer_destroy(kb_buffer *buffer)
{
    if (!kb_handle_destroyable(KB_HANDLE_BUFFER, buffer, __func__))
        return;
    kb_device *dev = buffer->device;
    /* That host memory is about to be freed, so nothing must still be using it. */
    if (((buffer->flags & KB_USE_HOST) || buffer->mapped) && !dev->closing)
        kb_device_finish(dev);
    dev->backend->buffer_destroy(buffer);
    dev->allocated -= buffer->size;
    KB_UNLINK(dev->buffers, buffer);
    kb_handle_free(buffer);
}

size_t kb_buffer_size(const kb_buffer *buffer)
{
    return buffer && kb_handle_check(KB_HANDLE_BUFFER, buffer, __func__) == KB_OK ? buffer->size
                                                                                  : 0;
}

kb_device *kb_buffer_device(const kb_buffer *buffer)
{
    return kb_handle_alive(KB_HANDLE_BUFFER, buffer) ? buffer->device : NULL;
}
