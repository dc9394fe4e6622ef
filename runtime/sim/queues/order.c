/* Queues, events and waits: which commands are known to have ended, and by whom. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "sim/queues/queues.h"

static void note_ended(sim_moment *moment, size_t index, uint64_t serial)
{
    while (moment->count <= index)
        *KB_PUSH(moment->ended, moment->count) = 0;
    moment->ended[index] = KB_MAX(moment->ended[index], serial);
}

static void catch_up(sim_moment *moment, const sim_moment *other)
{
    for (size_t i = 0; i < other->count; i++)
        note_ended(moment, i, other->ended[i]);
    moment->time = KB_MAX(moment->time, other->time);
}

bool sim_has_ended(const sim_moment *moment, const sim_queue *queue, const sim_command *command)
{
    return queue->index < moment->count && command->serial <= moment->ended[queue->index];
}

static bool index_is_taken(const kb_device *dev, size_t index)
{
    for (const kb_queue *queue = dev->queues; queue; queue = queue->next)
        if (((const sim_queue *)queue->impl)->index == index)
            return true;
    return false;
}

/* Serials only grow, so what was known of an index's last owner says nothing of its next. */
kb_status sim_queue_create(kb_queue *queue)
{
    sim_queue *made = queue->impl = kb_alloc(1, sizeof *made);
    while (index_is_taken(queue->device, made->index))
        made->index++;
    return KB_OK;
}

void sim_queue_destroy(kb_queue *queue)
{
    sim_queue *finished = queue->impl;
    free(finished->tail.ended);
    free(finished->pending);
    free(finished);
}

sim_footprint *sim_footprint_of(sim_command *command, const kb_buffer *buffer)
{
    uint64_t serial = kb_sim_buffer_serial(buffer);
    for (size_t i = 0; i < command->use_count; i++)
        if (command->uses[i].serial == serial)
            return &command->uses[i];
    sim_footprint *use = KB_PUSH(command->uses, command->use_count);
    *use = (sim_footprint){.serial = serial, .mapped = buffer->mapped ? buffer : NULL};
    return use;
}

void sim_command_free(sim_command *command)
{
    for (size_t i = 0; i < command->use_count; i++)
        for (int verb = 0; verb < SIM_VERBS; verb++)
            free(command->uses[i].touched[verb].items);
    free(command->uses);
    free(command->undelivered);
}

void sim_enqueue(kb_queue *queue, sim_command *command, kb_lane engine, double microseconds,
                 kb_event *event)
{
    sim_queue *own = queue->impl;
    command->serial = ++sim_schedule_of(queue->device)->serial;
    *KB_PUSH(own->pending, own->pending_count) = *command;
    note_ended(&own->tail, own->index, command->serial);
    own->tail.time = sim_occupy(queue->device, engine, own->tail.time, microseconds);
    if (event) {
        sim_event *made = event->impl = kb_alloc(1, sizeof *made);
        made->microseconds = microseconds;
        catch_up(&made->end, &own->tail);
    }
}

static kb_status retire(const kb_device *dev, sim_queue *queue, const sim_moment *moment,
                        kb_status status)
{
    size_t ended = 0;
    for (; ended < queue->pending_count && sim_has_ended(moment, queue, &queue->pending[ended]);
         ended++) {
        sim_command *command = &queue->pending[ended];
        if (status == KB_OK)
            status = sim_check_sources(dev, command);
        if (command->undelivered)
            memcpy(command->destination, command->undelivered, command->host_size);
        sim_command_free(command);
    }
    queue->pending_count -= ended;
    if (ended > 0)
        memmove(queue->pending, queue->pending + ended,
                queue->pending_count * sizeof *queue->pending);
    return status;
}

static kb_status host_waits_for(const kb_device *dev, const sim_moment *moment)
{
    sim_occupy(dev, KB_LANE_HOST, moment->time, 0);
    kb_status status = KB_OK;
    for (const kb_queue *queue = dev->queues; queue; queue = queue->next)
        status = retire(dev, queue->impl, moment, status);
    return status;
}

kb_status sim_queue_finish(kb_queue *queue)
{
    return host_waits_for(queue->device, &((const sim_queue *)queue->impl)->tail);
}

kb_status sim_event_wait(kb_event *event)
{
    return host_waits_for(event->device, &((const sim_event *)event->impl)->end);
}

kb_status sim_queue_wait(kb_queue *queue, kb_event *event)
{
    catch_up(&((sim_queue *)queue->impl)->tail, &((const sim_event *)event->impl)->end);
    return KB_OK;
}

kb_status sim_queue_mark(kb_queue *queue, kb_event *event)
{
    sim_event *made = event->impl = kb_alloc(1, sizeof *made);
    catch_up(&made->end, &((const sim_queue *)queue->impl)->tail);
    made->end.time = KB_MAX(made->end.time, sim_host_time(queue->device));
    return KB_OK;
}

kb_status sim_event_end(kb_event *event, double *out)
{
    *out = ((const sim_event *)event->impl)->end.time;
    return KB_OK;
}

bool kb_sim_is_pending(const kb_event *event)
{
    for (const kb_queue *queue = event->device->queues; queue; queue = queue->next) {
        const sim_queue *own = queue->impl;
        if (own->pending_count > 0 &&
            sim_has_ended(&((const sim_event *)event->impl)->end, own, &own->pending[0]))
            return true;
    }
    return false;
}

kb_status sim_event_microseconds(kb_event *event, double *out)
{
    *out = ((const sim_event *)event->impl)->microseconds;
    return *out >= 0 ? KB_OK
                     : kb_fail(KB_UNSUPPORTED, "the simulator could not model this launch's time");
}

void sim_event_destroy(kb_event *event)
{
    sim_event *made = event->impl;
    free(made->end.ended);
    free(made);
}
