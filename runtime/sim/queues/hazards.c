/* Finds a missing flush or wait. */
#include <stdio.h>
#include <string.h>

#include "base/base.h"
#include "sim/device.h"

typedef struct {
    const sim_command *other; /* the pending command that is met; may be NULL */
    sim_verb own_verb, other_verb;
    kb_sim_range range;
} conflict;

/* `buffer` is NULL for the host's own memory, and `command` where the host itself acts. */
static kb_status report(const kb_device *dev, kb_cause cause, const sim_command *command,
                        const kb_buffer *buffer, conflict met)
{
    static const kb_verb verbs[SIM_VERBS] = {KB_READS, KB_WRITES, KB_UPDATES};
    kb_finding finding = {.facts = {
                              .call = kb_say("%s", command ? command->name : ""),
                              .subject = kb_say("%s", met.other ? met.other->name : ""),
                              .verb = verbs[met.own_verb],
                              .verb2 = verbs[met.other_verb],
                              .offset = (int64_t)met.range.start,
                              .size = met.range.end - met.range.start,
                          }};
    kb_memory_object *object = &finding.facts.object;
    if (buffer) {
        *object = (kb_memory_object){.space = KB_IN_GLOBAL, .size = buffer->size};
        snprintf(object->name, sizeof object->name, "%s", buffer->label);
    }
    kb_finding_set_cause(&finding, cause);
    kb_site here = kb_current_site();
    bool has_second = met.other && met.other->site.line;
    if (here.line || has_second)
        kb_finding_add_line(&finding, here.line ? here.file : "", here.line);
    if (has_second)
        kb_finding_add_line(&finding, met.other->site.file, met.other->site.line);

    kb_sim_report *kept = &((sim_device *)dev->impl)->report;
    if (kept->finding_count == 0)
        kept->findings[kept->finding_count++] = finding;
    return kb_fail_with_finding(KB_HAZARD, &finding);
}

static const sim_footprint *find_use(const sim_command *command, const kb_buffer *buffer)
{
    for (size_t i = 0; i < command->use_count; i++)
        if (command->uses[i].serial == kb_sim_buffer_serial(buffer))
            return &command->uses[i];
    return NULL;
}

/* Finds a range that the use reads, and in which, within `limits`, the map has unflushed stores. */
static bool reads_stores(const sim_footprint *use, kb_sim_range limits, kb_sim_range *out)
{
    static const sim_verb reading[] = {SIM_READS, SIM_UPDATES};
    for (size_t v = 0; use->mapped && v < KB_COUNT(reading); v++) {
        const sim_ranges *ranges = &use->touched[reading[v]];
        const char *agreed = ((const sim_buffer *)use->mapped->impl)->agreed;
        for (size_t i = 0; i < ranges->count; i++) {
            *out = ranges->items[i];
            size_t start = KB_MAX(out->start, limits.start), end = KB_MIN(out->end, limits.end);
            if (start < end &&
                memcmp(use->mapped->mapped + start, agreed + start, end - start) != 0)
                return true;
        }
    }
    return false;
}

static const kb_sim_range everywhere = {0, SIZE_MAX};

/* Reads go with reads, and atomics with atomics. */
static bool uses_conflict(const sim_footprint *own, const sim_footprint *other, conflict *out)
{
    for (sim_verb a = 0; other && a <= SIM_UPDATES; a++)
        for (sim_verb b = 0; b <= SIM_UPDATES; b++) {
            out->own_verb = a;
            out->other_verb = b;
            if ((a != b || a == SIM_WRITES) &&
                sim_ranges_meet(&own->touched[a], &other->touched[b], &out->range))
                return true;
        }
    return false;
}

/* Searches the pending commands that `now` does not follow, newest first. */
static bool find_conflict(const kb_buffer *buffer, const sim_footprint *use, const sim_moment *now,
                          conflict *out)
{
    for (const kb_queue *queue = buffer->device->queues; queue; queue = queue->next) {
        const sim_queue *other = queue->impl;
        for (size_t i = other->pending_count;
             i-- > 0 && !sim_has_ended(now, other, &other->pending[i]);) {
            out->other = &other->pending[i];
            if (uses_conflict(use, find_use(out->other, buffer), out))
                return true;
        }
    }
    return false;
}

kb_status sim_check_command(const kb_queue *queue, sim_command *command, const kb_buffer *buffer)
{
    const sim_footprint *use = sim_footprint_of(command, buffer);
    conflict met = {0};
    if (reads_stores(use, everywhere, &met.range))
        return report(buffer->device, KB_CAUSE_UNFLUSHED, command, buffer, met);
    if (!find_conflict(buffer, use, &((const sim_queue *)queue->impl)->tail, &met))
        return KB_OK;
    kb_cause cause = command->is_read ? KB_CAUSE_READ_OVERTAKES : KB_CAUSE_COMMAND_OVERTAKES;
    return report(buffer->device, cause, command, buffer, met);
}

kb_status sim_check_sources(const kb_device *dev, const sim_command *command)
{
    conflict met = {.other = command, .range = {0, command->host_size}};
    if (command->source && kb_hash(command->source, command->host_size) != command->hash)
        return report(dev, KB_CAUSE_STORED_BEFORE_WAIT, NULL, NULL, met);
    for (size_t i = 0; i < command->use_count; i++)
        if (reads_stores(&command->uses[i], everywhere, &met.range))
            return report(dev, KB_CAUSE_STORED_BEFORE_WAIT, NULL, command->uses[i].mapped, met);
    return KB_OK;
}

/* The host follows no pending command, and may not touch what one writes. */
static kb_status check_host_access(const kb_buffer *buffer, kb_sim_range range, kb_cause cause)
{
    sim_footprint use = {.touched[SIM_READS] = {.count = 1, .items = &range}};
    conflict met;
    if (!find_conflict(buffer, &use, &(sim_moment){0}, &met))
        return KB_OK;
    return report(buffer->device, cause, NULL, buffer, met);
}

kb_status sim_check_flush(const kb_buffer *buffer, kb_sim_range range)
{
    for (const kb_queue *queue = buffer->device->queues; queue; queue = queue->next) {
        const sim_queue *other = queue->impl;
        for (size_t i = 0; i < other->pending_count; i++) {
            const sim_footprint *use = find_use(&other->pending[i], buffer);
            conflict met = {.other = &other->pending[i]};
            if (use && reads_stores(use, range, &met.range))
                return report(buffer->device, KB_CAUSE_FLUSHED_OVER_READER, NULL, buffer, met);
        }
    }
    return check_host_access(buffer, range, KB_CAUSE_FLUSHED_EARLY);
}

kb_status sim_check_invalidate(const kb_buffer *buffer, kb_sim_range range)
{
    return check_host_access(buffer, range, KB_CAUSE_MAP_READ_EARLY);
}

static void widen(kb_sim_range *span, const sim_ranges *ranges)
{
    if (ranges->count == 0)
        return;
    size_t start = ranges->items[0].start, end = ranges->items[ranges->count - 1].end;
    *span = (kb_sim_range){span->end ? KB_MIN(span->start, start) : start, KB_MAX(span->end, end)};
}

void kb_sim_pending_spans(const kb_buffer *buffer, kb_sim_range *read, kb_sim_range *written)
{
    *read = *written = (kb_sim_range){0};
    for (const kb_queue *queue = buffer->device->queues; queue; queue = queue->next) {
        const sim_queue *own = queue->impl;
        for (size_t i = 0; i < own->pending_count; i++) {
            const sim_footprint *use = find_use(&own->pending[i], buffer);
            for (sim_verb verb = 0; use && verb <= SIM_UPDATES; verb++)
                widen(verb == SIM_READS ? read : written, &use->touched[verb]);
        }
    }
}

static kb_sim_user user_of(const sim_command *command)
{
    kb_sim_user user = {.line = command->site.line, .serial = command->serial};
    memcpy(user.name, command->name, sizeof user.name);
    memcpy(user.file, command->site.file, sizeof user.file);
    return user;
}

bool kb_sim_find_user(const kb_buffer *buffer, size_t offset, bool is_store, kb_sim_user *out)
{
    kb_sim_range range = {offset, offset + 1};
    sim_footprint use = {0};
    use.touched[is_store ? SIM_WRITES : SIM_READS] = (sim_ranges){.count = 1, .items = &range};
    conflict met;
    if (!find_conflict(buffer, &use, &(sim_moment){0}, &met) ||
        (met.other_verb == SIM_UPDATES && met.other->has_system_atomics))
        return false;
    *out = user_of(met.other);
    out->writes = met.other_verb != SIM_READS;
    return true;
}

bool kb_sim_find_launch(const kb_device *dev, bool printing, kb_sim_user *out)
{
    *out = (kb_sim_user){0};
    for (const kb_queue *queue = dev->queues; queue; queue = queue->next) {
        const sim_queue *own = queue->impl;
        for (size_t i = own->pending_count; i-- > 0 && own->pending[i].serial > out->serial;)
            if (printing ? own->pending[i].has_printed : own->pending[i].is_launch)
                *out = user_of(&own->pending[i]);
    }
    return out->serial > 0;
}

uint64_t kb_sim_last_serial(const kb_device *dev)
{
    return sim_schedule_of(dev)->serial;
}
