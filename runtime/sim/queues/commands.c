/* Each command: check it against those that are pending, carry it out, and give it its time. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "sim/device.h"

static sim_command command_named(const char *name)
{
    sim_command command = {.site = kb_current_site()};
    snprintf(command.name, sizeof command.name, "%.79s", name);
    return command;
}

/* Notes a range that the command touches, and checks it. A failure frees the command. */
static kb_status touch(const kb_queue *queue, sim_command *command, const kb_buffer *buffer,
                       sim_verb verb, size_t offset, size_t size)
{
    sim_ranges_add(&sim_footprint_of(command, buffer)->touched[verb], offset, offset + size);
    kb_status status = sim_check_command(queue, command, buffer);
    if (status != KB_OK)
        sim_command_free(command);
    return status;
}

/* Likewise for a range that it brings to the host. */
static kb_status bring_to_host(sim_command *command, const kb_buffer *buffer, size_t offset,
                               size_t size, const void *host)
{
    kb_status status = sim_check_output(buffer, (kb_sim_range){offset, offset + size}, host);
    if (status != KB_OK)
        sim_command_free(command);
    return status;
}

static bool is_across_the_bus(const kb_buffer *buffer)
{
    return !(buffer->properties & KB_DEVICE_LOCAL);
}

/* The driver moves pageable memory through pinned memory of its own, which keeps the host busy. */
static void enqueue_pageable(kb_queue *queue, sim_command *command, size_t size, kb_event *event)
{
    const kb_device *dev = queue->device;
    const sim_queue *own = queue->impl;
    kb_cost_direction direction = command->is_read ? KB_COST_TO_HOST : KB_COST_TO_DEVICE;
    kb_lane engine = command->is_read ? KB_LANE_DOWNLOAD : KB_LANE_UPLOAD;
    double whole = kb_cost_transfer(direction, size, false);
    double on_the_bus = KB_MIN(kb_cost_transfer(direction, size, true), whole);
    if (direction == KB_COST_TO_DEVICE)
        sim_occupy(dev, KB_LANE_HOST, own->tail.time, whole - on_the_bus);
    sim_enqueue(queue, command, engine, on_the_bus, event);
    sim_occupy(dev, KB_LANE_HOST, own->tail.time,
               direction == KB_COST_TO_HOST ? whole - on_the_bus : 0);
    if (event)
        ((sim_event *)event->impl)->microseconds = whole;
}

static bool host_memory_overlaps(const sim_command *command, const char *own, const void *other,
                                 size_t size)
{
    uintptr_t start = (uintptr_t)own, other_start = (uintptr_t)other;
    return own && start < other_start + size && other_start < start + command->host_size;
}

/* Copies that are ordered may pass data through the same host memory. */
static void follow_earlier_copies(const kb_queue *queue, const void *host, size_t size,
                                  bool is_read)
{
    const sim_moment *now = &((const sim_queue *)queue->impl)->tail;
    for (const kb_queue *other = queue->device->queues; other; other = other->next) {
        const sim_queue *earlier = other->impl;
        for (size_t i = 0; i < earlier->pending_count; i++) {
            sim_command *copy = &earlier->pending[i];
            if (!sim_has_ended(now, earlier, copy))
                break;
            if (is_read && host_memory_overlaps(copy, copy->source, host, size))
                copy->source = NULL;
            if (copy->undelivered && host_memory_overlaps(copy, copy->destination, host, size)) {
                memcpy(copy->destination, copy->undelivered, copy->host_size);
                free(copy->undelivered);
                copy->undelivered = NULL;
            }
        }
    }
}

static kb_status write_from_host(kb_queue *queue, kb_buffer *buffer, size_t offset,
                                 const void *source, size_t size, kb_event *event, bool is_async)
{
    sim_command command = command_named("the upload");
    KB_TRY(touch(queue, &command, buffer, SIM_WRITES, offset, size));
    follow_earlier_copies(queue, source, size, false);
    sim_memory_write(buffer->impl, offset, source, size);
    if (is_async) {
        command.source = source;
        command.host_size = size;
        command.hash = kb_hash(source, size);
    }
    enqueue_pageable(queue, &command, size, event);
    return KB_OK;
}

kb_status sim_queue_write(kb_queue *queue, kb_buffer *buffer, size_t offset, const void *source,
                          size_t size, kb_event *event)
{
    return write_from_host(queue, buffer, offset, source, size, event, true);
}

kb_status sim_write_now(kb_buffer *buffer, const void *source, size_t size)
{
    kb_queue *queue = buffer->device->own_queue;
    KB_TRY(write_from_host(queue, buffer, 0, source, size, NULL, false));
    return sim_queue_finish(queue);
}

/* An asynchronous read's bytes arrive only when it is waited for. */
static kb_status read_to_host(kb_queue *queue, kb_buffer *buffer, size_t offset, void *destination,
                              size_t size, kb_event *event, bool is_async)
{
    sim_command command = command_named("the read");
    command.is_read = true;
    KB_TRY(touch(queue, &command, buffer, SIM_READS, offset, size));
    KB_TRY(bring_to_host(&command, buffer, offset, size, destination));
    follow_earlier_copies(queue, destination, size, true);
    command.destination = destination;
    command.host_size = size;
    command.undelivered = is_async ? malloc(size) : NULL; /* with no room, they arrive now */
    sim_memory_read(buffer->impl, offset, command.undelivered ? command.undelivered : destination,
                    size);
    enqueue_pageable(queue, &command, size, event);
    return KB_OK;
}

kb_status sim_queue_read(kb_queue *queue, kb_buffer *buffer, size_t offset, void *destination,
                         size_t size, kb_event *event)
{
    return read_to_host(queue, buffer, offset, destination, size, event, true);
}

kb_status sim_read_now(kb_buffer *buffer, void *destination, size_t size)
{
    kb_queue *queue = buffer->device->own_queue;
    KB_TRY(read_to_host(queue, buffer, 0, destination, size, NULL, false));
    return sim_queue_finish(queue);
}

kb_status sim_queue_copy(kb_queue *queue, kb_buffer *destination, size_t offset, kb_buffer *source,
                         size_t source_offset, size_t size, kb_event *event)
{
    sim_command command = command_named("the copy");
    KB_TRY(touch(queue, &command, source, SIM_READS, source_offset, size));
    KB_TRY(touch(queue, &command, destination, SIM_WRITES, offset, size));
    const sim_memory *to = destination->impl;
    if (to->is_borrowed)
        KB_TRY(bring_to_host(&command, source, source_offset, size, to->bytes + offset));
    sim_pass_on_garbage(source, (kb_sim_range){source_offset, source_offset + size}, destination);
    sim_memory_copy(destination->impl, offset, source->impl, source_offset, size);

    static const kb_cost_direction directions[KB_LANES] = {[KB_LANE_UPLOAD] = KB_COST_TO_DEVICE,
                                                           [KB_LANE_DEVICE] = KB_COST_ON_DEVICE,
                                                           [KB_LANE_DOWNLOAD] = KB_COST_TO_HOST};
    kb_lane engine = is_across_the_bus(source)        ? KB_LANE_UPLOAD
                     : is_across_the_bus(destination) ? KB_LANE_DOWNLOAD
                                                      : KB_LANE_DEVICE;
    sim_enqueue(queue, &command, engine, kb_cost_transfer(directions[engine], size, true), event);
    return KB_OK;
}

kb_status sim_queue_zero(kb_queue *queue, kb_buffer *buffer)
{
    sim_command command = command_named("the zeroing");
    KB_TRY(touch(queue, &command, buffer, SIM_WRITES, 0, buffer->size));
    sim_memory_zero(buffer->impl);
    sim_enqueue(queue, &command, KB_LANE_DEVICE, kb_cost_transfer(KB_COST_ZERO, buffer->size, true),
                NULL);
    return KB_OK;
}

kb_status sim_queue_fill(kb_queue *queue, kb_buffer *buffer, size_t offset, size_t size,
                         const void *pattern, size_t pattern_size, kb_event *event)
{
    sim_command command = command_named("the fill");
    KB_TRY(touch(queue, &command, buffer, SIM_WRITES, offset, size));
    sim_memory_repeat(buffer->impl, offset, size, pattern, pattern_size);
    sim_enqueue(queue, &command, KB_LANE_DEVICE, kb_cost_transfer(KB_COST_ZERO, size, true), event);
    return KB_OK;
}

/* Has the run note what it touches: exactly, where another queue or the host could be near. */
static void watch_buffers(sim_command *command, const kb_kernel *kernel, const kb_launch_plan *plan)
{
    const kb_device *dev = kernel->program->device;
    for (const kb_buffer *buffer = dev->buffers; buffer; buffer = buffer->next) {
        bool is_reachable = buffer->address;
        for (size_t i = 0; i < kernel->param_count; i++)
            is_reachable |=
                plan->args[i].kind == KB_ARG_BUFFER && plan->args[i].as.buffer == buffer;
        if (is_reachable)
            *KB_PUSH(command->uses, command->use_count) = (sim_footprint){
                .serial = kb_sim_buffer_serial(buffer),
                .buffer = buffer,
                .mapped = buffer->mapped ? buffer : NULL,
            };
    }
    for (size_t i = 0; i < command->use_count; i++) {
        sim_footprint *use = &command->uses[i];
        ((sim_memory *)use->buffer->impl)->touched = use->touched;
        for (int verb = 0; verb < SIM_VERBS; verb++)
            use->touched[verb].is_coarse = !use->mapped && !dev->queues->next;
    }
}

/* Keeps only those that were touched. */
static void stop_watching(sim_command *command)
{
    size_t kept = 0;
    for (size_t i = 0; i < command->use_count; i++) {
        sim_footprint *use = &command->uses[i];
        size_t ranges = 0;
        ((sim_memory *)use->buffer->impl)->touched = NULL;
        for (int verb = 0; verb < SIM_VERBS; verb++) {
            sim_ranges_tidy(&use->touched[verb]);
            ranges += use->touched[verb].count;
        }
        if (ranges > 0)
            command->uses[kept++] = *use;
    }
    command->use_count = kept;
}

/* A kernel is no quicker than the bus, over which each byte of host memory comes at least once. */
static double bus_microseconds(const sim_command *command)
{
    size_t read = 0, written = 0;
    for (size_t i = 0; i < command->use_count; i++) {
        const sim_ranges *touched = command->uses[i].touched;
        if (!command->uses[i].mapped || !is_across_the_bus(command->uses[i].buffer))
            continue;
        read += sim_ranges_bytes(&touched[SIM_READS]) + sim_ranges_bytes(&touched[SIM_UPDATES]);
        written += sim_ranges_bytes(&touched[SIM_WRITES]);
    }
    return KB_MAX(read ? kb_cost_transfer(KB_COST_TO_DEVICE, read, true) : 0,
                  written ? kb_cost_transfer(KB_COST_TO_HOST, written, true) : 0);
}

/* A hazard takes the place of the kernel's own findings, which it is likely to have caused. */
static kb_status check_launch(const kb_queue *queue, sim_command *command, size_t earlier_findings)
{
    kb_sim_report *report = &((sim_device *)queue->device->impl)->report;
    size_t findings = report->finding_count;
    report->finding_count = earlier_findings;
    for (size_t i = 0; i < command->use_count; i++)
        KB_TRY(sim_check_command(queue, command, command->uses[i].buffer));
    report->finding_count = findings;
    return KB_OK;
}

static bool has_system_atomics(const sim_kernel *kernel)
{
    const sim_code *code = &kernel->checked;
    for (size_t i = 0; i < code->instructions_count; i++)
        if (code->instructions[i].op == SIM_ATOMIC && (code->instructions[i].flags & SIM_IN_SYSTEM))
            return true;
    return false;
}

kb_status sim_queue_launch(kb_queue *queue, kb_kernel *kernel, const kb_launch_plan *plan,
                           kb_event *event)
{
    const sim_device *device = queue->device->impl;
    size_t earlier_findings = device->report.finding_count;
    const char *name = kb_sim_kernel_name(kernel);
    sim_command command = command_named(kb_say("kernel \"%.60s\"", name).text);
    size_t printed = device->printed;
    watch_buffers(&command, kernel, plan);
    double microseconds = 0;
    kb_status status = sim_launch_or_repeat(kernel, plan, &command,
                                            event || device->schedule.is_recording, &microseconds);
    stop_watching(&command);
    command.is_launch = true;
    command.has_system_atomics = has_system_atomics(kernel->impl);
    command.has_printed = device->printed > printed;
    if (check_launch(queue, &command, earlier_findings) != KB_OK)
        status = KB_HAZARD;
    double bus = bus_microseconds(&command);
    if (status != KB_OK) {
        sim_command_free(&command);
        return status;
    }
    for (size_t i = 0; i < command.use_count; i++) {
        const sim_footprint *use = &command.uses[i];
        for (int verb = SIM_WRITES; (use->buffer->flags & KB_USE_HOST) && verb < SIM_VERBS; verb++)
            sim_check_shared_output(use->buffer, &use->touched[verb]);
    }
    sim_enqueue(queue, &command, KB_LANE_DEVICE,
                microseconds < 0 ? microseconds : KB_MAX(microseconds, bus), event);
    return KB_OK;
}
