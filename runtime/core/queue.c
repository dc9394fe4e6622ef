/* Queues, events, and what every command has in common. */
#include "core/internal.h"

kb_status kb_queue_create(kb_device *dev, kb_queue **out)
{
    KB_TRY(kb_check_out(out, __func__));
    *out = NULL;
    KB_TRY(kb_handle_check(KB_HANDLE_DEVICE, dev, __func__));
    kb_queue *queue = kb_handle_new(KB_HANDLE_QUEUE, sizeof *queue);
    queue->device = dev;
    kb_status status = dev->backend->queue_create(queue);
    if (status != KB_OK) {
        kb_handle_free(queue);
        return status;
    }
    *out = KB_LINK(dev->queues, queue);
    return KB_OK;
}

kb_status kb_queue_finish(kb_queue *queue)
{
    if (!queue)
        return kb_fail(KB_INVALID, "kb_queue_finish: the queue is NULL; to wait for the device's "
                                   "own queue, call kb_device_finish(dev)");
    KB_TRY(kb_handle_check(KB_HANDLE_QUEUE, queue, __func__));
    return queue->device->backend->queue_finish(queue);
}

kb_status kb_queue_wait(kb_queue *queue, kb_event *event)
{
    kb_command command = {0};
    KB_TRY(kb_handle_check(KB_HANDLE_EVENT, event, __func__));
    KB_TRY(kb_command_begin(event->device, queue, NULL, __func__, &command));
    return event->device->backend->queue_wait(command.queue, event);
}

kb_status kb_queue_mark(kb_queue *queue, kb_event **event)
{
    kb_command command = {0};
    KB_TRY(kb_check_out(event, __func__));
    *event = NULL;
    KB_TRY(kb_handle_check(KB_HANDLE_QUEUE, queue, __func__));
    KB_TRY(kb_command_begin(queue->device, queue, event, __func__, &command));
    return kb_command_end(&command, queue->device->backend->queue_mark(queue, command.event));
}

void kb_queue_free(kb_queue *queue)
{
    queue->device->backend->queue_destroy(queue);
    KB_UNLINK(queue->device->queues, queue);
    kb_handle_free(queue);
}

void kb_queue_destroy(kb_queue *queue)
{
    if (!kb_handle_destroyable(KB_HANDLE_QUEUE, queue, __func__))
        return;
    kb_queue_finish(queue);
    kb_queue_free(queue);
}

kb_status kb_event_wait(kb_event *event)
{
    KB_TRY(kb_handle_check(KB_HANDLE_EVENT, event, __func__));
    return event->device->backend->event_wait(event);
}

kb_status kb_event_microseconds(kb_event *event, double *out)
{
    KB_TRY(kb_check_out(out, __func__));
    *out = 0;
    KB_TRY(kb_handle_check(KB_HANDLE_EVENT, event, __func__));
    KB_TRY(event->device->backend->event_wait(event));
    return event->device->backend->event_microseconds(event, out);
}

void kb_event_destroy(kb_event *event)
{
    if (!kb_handle_destroyable(KB_HANDLE_EVENT, event, __func__))
        return;
    event->device->backend->event_destroy(event);
    KB_UNLINK(event->device->events, event);
    kb_handle_free(event);
}

kb_status kb_command_begin(kb_device *dev, kb_queue *queue, kb_event **event, const char *where,
                           kb_command *command)
{
    if (queue) {
        KB_TRY(kb_handle_check(KB_HANDLE_QUEUE, queue, where));
        if (queue->device != dev)
            return kb_fail(KB_INVALID,
                           "%s: .queue belongs to another open device (%s); create a queue on "
                           "this one (%s)",
                           where, queue->device->info.id, dev->info.id);
    }
    *command = (kb_command){.queue = queue ? queue : dev->own_queue, .out = event};
    if (event) {
        command->event = kb_handle_new(KB_HANDLE_EVENT, sizeof *command->event);
        command->event->device = dev;
    }
    return KB_OK;
}

kb_status kb_command_end(kb_command *command, kb_status status)
{
    kb_event *event = command->event;
    if (!event)
        return status;
    if (status == KB_OK) {
        *command->out = KB_LINK(event->device->events, event);
        return KB_OK;
    }
    if (event->impl)
        event->device->backend->event_destroy(event);
    kb_handle_free(event);
    return status;
}
