/* Everything that moves a buffer's bytes. */
#include "core/internal.h"

kb_status kb_check_range(const kb_buffer *buffer, const char *verb, size_t offset, size_t size)
{
    if (offset <= buffer->size && size <= buffer->size - offset)
        return KB_OK;
    kb_phrase name = kb_buffer_name(buffer);
    if (offset == 0)
        return kb_fail(KB_INVALID,
                       "%s: %s %zu bytes, but it holds %zu; copy less, or create it with a larger "
                       ".size (both count bytes)",
                       name.text, verb, size, buffer->size);
    return kb_fail(KB_INVALID,
                   "%s: %s %zu bytes at offset %zu, but it holds %zu; keep offset + size within "
                   "that (all count bytes)",
                   name.text, verb, size, offset, buffer->size);
}

static kb_status check_transfer(const kb_buffer *buffer, const void *host, unsigned usage,
                                size_t offset, size_t size)
{
    const char *verb = usage == KB_USAGE_COPY_SOURCE ? "reading" : "writing";
    KB_TRY(kb_check_usage(buffer, usage));
    if (!host && size > 0)
        return kb_fail(KB_INVALID,
                       "%s: %s %zu bytes, but the host pointer is NULL; allocate it first",
                       kb_buffer_name(buffer).text, verb, size);
    return kb_check_range(buffer, verb, offset, size);
}

static kb_status write_now(kb_buffer *buffer, const void *source, size_t size)
{
    const kb_device *dev = buffer->device;
    if (dev->backend->write_now)
        return dev->backend->write_now(buffer, source, size);
    KB_TRY(dev->backend->write(dev->own_queue, buffer, 0, source, size, NULL));
    return dev->backend->queue_finish(dev->own_queue);
}

static kb_status read_now(kb_buffer *buffer, void *destination, size_t size)
{
    const kb_device *dev = buffer->device;
    if (dev->backend->read_now)
        return dev->backend->read_now(buffer, destination, size);
    KB_TRY(dev->backend->read(dev->own_queue, buffer, 0, destination, size, NULL));
    return dev->backend->queue_finish(dev->own_queue);
}

kb_status kb_mirror_push(kb_buffer *buffer)
{
    if (!buffer->mirror)
        return KB_OK;
    if (buffer->address)
        return kb_buffer_exchange(buffer, buffer->mirror, buffer->size, true);
    if (buffer->device->queues->next) /* a command on another queue may still be reading it */
        KB_TRY(kb_device_finish(buffer->device));
    return write_now(buffer, buffer->mirror, buffer->size);
}

kb_status kb_mirror_pull(kb_buffer *buffer, kb_queue *after)
{
    if (!buffer->mirror)
        return KB_OK;
    if (buffer->address)
        return kb_buffer_exchange(buffer, buffer->mirror, buffer->size, false);
    if (after != buffer->device->own_queue)
        KB_TRY(buffer->device->backend->queue_finish(after));
    return read_now(buffer, buffer->mirror, buffer->size);
}

kb_status kb_buffer_write(kb_buffer *buffer, const void *source, size_t size)
{
    KB_TRY(kb_handle_check(KB_HANDLE_BUFFER, buffer, __func__));
    KB_TRY(check_transfer(buffer, source, KB_USAGE_COPY_DESTINATION, 0, size));
    if (size == 0)
        return KB_OK;
    KB_TRY(kb_mirror_push(buffer));
    KB_TRY(write_now(buffer, source, size));
    return kb_mirror_pull(buffer, buffer->device->own_queue);
}

kb_status kb_buffer_read(kb_buffer *buffer, void *destination, size_t size)
{
    KB_TRY(kb_handle_check(KB_HANDLE_BUFFER, buffer, __func__));
    KB_TRY(check_transfer(buffer, destination, KB_USAGE_COPY_SOURCE, 0, size));
    if (size == 0)
        return KB_OK;
    KB_TRY(kb_mirror_push(buffer));
    return read_now(buffer, destination, size);
}

static kb_status check_desc(const kb_buffer *buffer, const kb_copy_desc *desc, const char *where)
{
    if (desc && desc->event)
        *desc->event = NULL;
    KB_TRY(kb_handle_check(KB_HANDLE_BUFFER, buffer, where));
    if (!desc || desc->size == 0)
        return kb_fail(KB_INVALID, "%s: %s was given no .size; say how many bytes to copy",
                       kb_buffer_name(buffer).text, where);
    return KB_OK;
}

static kb_status begin_transfer(kb_buffer *buffer, const void *host, const kb_copy_desc *desc,
                                unsigned usage, const char *where, kb_command *command)
{
    KB_TRY(check_desc(buffer, desc, where));
    if (desc->source_offset != 0)
        return kb_fail(KB_INVALID,
                       "%s: .source_offset is only for kb_buffer_copy; use .offset for the "
                       "buffer, and add to the pointer for the host",
                       where);
    KB_TRY(check_transfer(buffer, host, usage, desc->offset, desc->size));
    KB_TRY(kb_mirror_push(buffer));
    return kb_command_begin(buffer->device, desc->queue, desc->event, where, command);
}

kb_status kb_buffer_write_async(kb_buffer *buffer, const void *source, const kb_copy_desc *desc)
{
    kb_command command = {0};
    KB_TRY(begin_transfer(buffer, source, desc, KB_USAGE_COPY_DESTINATION, __func__, &command));
    kb_status status = buffer->device->backend->write(command.queue, buffer, desc->offset, source,
                                                      desc->size, command.event);
    if (status == KB_OK)
        status = kb_mirror_pull(buffer, command.queue);
    return kb_command_end(&command, status);
}

kb_status kb_buffer_read_async(kb_buffer *buffer, void *destination, const kb_copy_desc *desc)
{
    kb_command command = {0};
    KB_TRY(begin_transfer(buffer, destination, desc, KB_USAGE_COPY_SOURCE, __func__, &command));
    kb_status status = buffer->device->backend->read(command.queue, buffer, desc->offset,
                                                     destination, desc->size, command.event);
    return kb_command_end(&command, status);
}

static kb_status check_pair(const kb_buffer *destination, const kb_buffer *source,
                            const kb_copy_desc *desc)
{
    if (source->device != destination->device)
        return kb_fail(KB_INVALID,
                       "kb_buffer_copy: %s and %s belong to different open devices; copy through "
                       "the host",
                       kb_buffer_name(source).text, kb_buffer_name(destination).text);
    KB_TRY(kb_check_usage(source, KB_USAGE_COPY_SOURCE));
    KB_TRY(kb_check_usage(destination, KB_USAGE_COPY_DESTINATION));
    KB_TRY(kb_check_range(source, "reading", desc->source_offset, desc->size));
    KB_TRY(kb_check_range(destination, "writing", desc->offset, desc->size));
    if (source == destination && desc->offset < desc->source_offset + desc->size &&
        desc->source_offset < desc->offset + desc->size)
        return kb_fail(KB_INVALID,
                       "%s: the %zu bytes at offset %zu overlap their copy at offset %zu; copy "
                       "through another buffer",
                       kb_buffer_name(source).text, desc->size, desc->source_offset, desc->offset);
    return KB_OK;
}

kb_status kb_buffer_copy(kb_buffer *destination, kb_buffer *source, const kb_copy_desc *desc)
{
    KB_TRY(check_desc(destination, desc, __func__));
    KB_TRY(kb_handle_check(KB_HANDLE_BUFFER, source, "kb_buffer_copy's source"));
    KB_TRY(check_pair(destination, source, desc));
    KB_TRY(kb_mirror_push(source));
    KB_TRY(kb_mirror_push(destination));

    kb_command command = {0};
    KB_TRY(kb_command_begin(source->device, desc->queue, desc->event, __func__, &command));
    kb_status status =
        source->device->backend->copy(command.queue, destination, desc->offset, source,
                                      desc->source_offset, desc->size, command.event);
    if (status == KB_OK)
        status = kb_mirror_pull(destination, command.queue);
    return kb_command_end(&command, status);
}

kb_status kb_buffer_zero(kb_buffer *buffer)
{
    KB_TRY(kb_handle_check(KB_HANDLE_BUFFER, buffer, __func__));
    KB_TRY(kb_check_usage(buffer, KB_USAGE_COPY_DESTINATION));
    KB_TRY(buffer->device->backend->zero(buffer->device->own_queue, buffer));
    return kb_mirror_pull(buffer, buffer->device->own_queue);
}
