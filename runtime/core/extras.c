#include "core/extras.h"

#include "core/internal.h"

static kb_status check_device(const kb_device *dev, const char *where)
{
    if (dev->backend->extras)
        return KB_OK;
    return kb_fail(KB_UNSUPPORTED, "%s needs the simulator, not %s", where, dev->info.id);
}

static kb_status check_buffer(const kb_buffer *buffer, const char *where)
{
    KB_TRY(kb_handle_check(KB_HANDLE_BUFFER, buffer, where));
    return check_device(buffer->device, where);
}

kb_status kb_buffer_place(kb_buffer *buffer, uint64_t address, uint64_t margin)
{
    KB_TRY(check_buffer(buffer, __func__));
    if (buffer->address || address <= margin || address >= KB_ADDRESS_LIMIT ||
        buffer->size + margin > KB_ADDRESS_LIMIT - address)
        return kb_fail(KB_INVALID, "%s cannot be placed at %#llx", kb_buffer_name(buffer).text,
                       (unsigned long long)address);
    if (buffer->device->backend->extras->place)
        KB_TRY(buffer->device->backend->extras->place(buffer, address, margin));
    buffer->address = address;
    buffer->margin = margin;
    return KB_OK;
}

kb_status kb_buffer_exchange(kb_buffer *buffer, void *host, size_t size, bool is_upload)
{
    KB_TRY(check_buffer(buffer, __func__));
    KB_TRY(kb_check_range(buffer, "exchanging", 0, size));
    return buffer->device->backend->extras->exchange(buffer, host, size, is_upload);
}

kb_status kb_buffer_pending(kb_buffer *buffer, size_t offset, bool is_store, kb_pending *out)
{
    *out = (kb_pending){0};
    KB_TRY(check_buffer(buffer, __func__));
    return buffer->device->backend->extras->pending(buffer, offset, is_store, out);
}

kb_arg kb_address(uint64_t address)
{
    return (kb_arg){KB_ARG_ADDRESS, sizeof address, {.i64 = (int64_t)address}};
}

kb_status kb_program_bind(kb_program *program, const char *symbol, kb_buffer *buffer)
{
    KB_TRY(kb_handle_check(KB_HANDLE_PROGRAM, program, __func__));
    KB_TRY(check_buffer(buffer, __func__));
    if (buffer->device != program->device)
        return kb_fail(KB_INVALID, "%s belongs to another open device",
                       kb_buffer_name(buffer).text);
    KB_TRY(buffer->device->backend->extras->bind(program, symbol, buffer));
    return kb_mirror_pull(buffer, buffer->device->own_queue);
}

kb_status kb_buffer_fill(kb_buffer *buffer, const void *pattern, size_t pattern_size,
                         const kb_copy_desc *desc)
{
    KB_TRY(check_buffer(buffer, __func__));
    if (pattern_size == 0 || pattern_size > KB_MAX_PATTERN || desc->size == 0 ||
        desc->size % pattern_size != 0)
        return kb_fail(KB_INVALID, "%s: %zu bytes cannot be filled with a pattern of %zu",
                       kb_buffer_name(buffer).text, desc->size, pattern_size);
    KB_TRY(kb_check_usage(buffer, KB_USAGE_COPY_DESTINATION));
    KB_TRY(kb_check_range(buffer, "filling", desc->offset, desc->size));
    KB_TRY(kb_mirror_push(buffer));
    kb_command command = {0};
    KB_TRY(kb_command_begin(buffer->device, desc->queue, desc->event, __func__, &command));
    kb_status status = buffer->device->backend->extras->fill(
        command.queue, buffer, desc->offset, desc->size, pattern, pattern_size, command.event);
    if (status == KB_OK)
        status = kb_mirror_pull(buffer, command.queue);
    return kb_command_end(&command, status);
}

kb_status kb_event_end(kb_event *event, double *out)
{
    KB_TRY(kb_handle_check(KB_HANDLE_EVENT, event, __func__));
    KB_TRY(check_device(event->device, __func__));
    return event->device->backend->extras->event_end(event, out);
}
