/* Finds and explains a missing flush or wait. */
#include <stdio.h>
#include <string.h>

#include "base/base.h"
#include "sim/device.h"

typedef struct {
    kb_finding_kind kind;
    kb_phrase message;
    const char *advice;
    const char *label;        /* of the current call */
    const sim_command *other; /* the pending command that it meets; may be NULL */
} hazard;

static const char *const verbs[SIM_VERBS] = {"reads", "writes", "updates"};

static void add_place(kb_finding *finding, kb_site site, const char *label)
{
    kb_finding_place *place = &finding->places[finding->place_count++];
    snprintf(place->file, sizeof place->file, "%s", site.file);
    snprintf(place->label, sizeof place->label, "%.199s", label);
    place->line = site.line;
}

static kb_status report(const kb_device *dev, const hazard *found)
{
    kb_finding finding = {.kind = found->kind};
    kb_site here = kb_current_site();
    snprintf(finding.message, sizeof finding.message, "%s", found->message.text);
    snprintf(finding.advice, sizeof finding.advice, "%s", found->advice);
    if (here.line)
        add_place(&finding, here, found->label);
    if (found->other && found->other->site.line)
        add_place(&finding, found->other->site, kb_say("%s is queued", found->other->name).text);

    kb_sim_report *kept = &((sim_device *)dev->impl)->report;
    if (kept->finding_count == 0)
        kept->findings[kept->finding_count++] = finding;
    const kb_finding_place *first = &finding.places[0];
    return kb_fail(KB_HAZARD, "%s%s: %s\n%s",
                   first->line ? kb_say("%.64s:%u: ", first->file, first->line).text : "",
                   kb_finding_name(finding.kind), finding.message, finding.advice);
}

static kb_phrase pending_name(const sim_command *command)
{
    return command->site.line ? kb_say("%s on line %u", command->name, command->site.line)
                              : kb_say("%s", command->name);
}

static kb_phrase bytes_of(const kb_buffer *buffer, sim_range range)
{
    return kb_say("bytes %zu to %zu of %.80s", range.start, range.end - 1,
                  kb_buffer_name(buffer).text);
}

static const sim_footprint *find_use(const sim_command *command, const kb_buffer *buffer)
{
    for (size_t i = 0; i < command->use_count; i++)
        if (command->uses[i].serial == ((const sim_buffer *)buffer->impl)->serial)
            return &command->uses[i];
    return NULL;
}

/* Finds a range that the use reads, and in which, within `limits`, the map has unflushed stores. */
static bool reads_stores(const sim_footprint *use, sim_range limits, sim_range *out)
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

static const sim_range everywhere = {0, SIZE_MAX};

typedef struct {
    const sim_command *other;
    sim_verb own_verb, other_verb;
    sim_range range;
} conflict;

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

static kb_status report_missing_flush(const sim_command *command, const kb_buffer *buffer,
                                      sim_range range)
{
    hazard found = {
        .kind = KB_FINDING_MISSING_FLUSH,
        .message = kb_say("%s reads %.140s, where the host has stored without flushing",
                          command->name, bytes_of(buffer, range).text),
        .label = "the stores may still be in the host's cache",
        .advice = "Call kb_buffer_flush() on those bytes, after the last store and before this "
                  "line. Its offset and size count bytes.",
    };
    return report(buffer->device, &found);
}

static const char *advice_between_queues(const sim_command *command, const conflict *met)
{
    if (command->is_read)
        return "Wait for that command before reading: kb_event_wait(), kb_queue_finish(), or "
               "kb_queue_wait() on the queue that reads.";
    if (met->other_verb == SIM_READS)
        return "Bytes may be overwritten only after their last reader has ended. Give that command "
               "an .event, and call kb_queue_wait() with this queue and that event first.";
    return "Queues run independently. Give that command an .event, and call kb_queue_wait() with "
           "this queue and that event first.";
}

kb_status sim_check_command(const kb_queue *queue, sim_command *command, const kb_buffer *buffer)
{
    const sim_footprint *use = sim_footprint_of(command, buffer);
    conflict met;
    if (reads_stores(use, everywhere, &met.range))
        return report_missing_flush(command, buffer, met.range);
    if (!find_conflict(buffer, use, &((const sim_queue *)queue->impl)->tail, &met))
        return KB_OK;
    hazard found = {
        .kind = command->is_read ? KB_FINDING_EARLY_READ : KB_FINDING_MISSING_WAIT,
        .message = kb_say("%s %s %.140s while %.100s, on another queue, still %s them",
                          command->is_read ? "the host" : command->name, verbs[met.own_verb],
                          bytes_of(buffer, met.range).text, pending_name(met.other).text,
                          verbs[met.other_verb]),
        .label = "nothing makes this wait",
        .advice = advice_between_queues(command, &met),
        .other = met.other,
    };
    return report(buffer->device, &found);
}

static kb_status report_reuse(const kb_device *dev, const sim_command *reader, kb_phrase bytes,
                              const char *label)
{
    hazard found = {
        .kind = KB_FINDING_STAGING_REUSE,
        .message = kb_say("the host stored into %.140s while %.100s could still be reading them",
                          bytes.text, pending_name(reader).text),
        .label = label,
        .advice = "Queueing a command does not run it. Wait for its event or its queue before you "
                  "store there again, or fill other memory meanwhile.",
        .other = reader,
    };
    return report(dev, &found);
}

kb_status sim_check_sources(const kb_device *dev, const sim_command *command)
{
    static const char label[] = "this wait comes after the stores";
    sim_range range;
    if (command->source && kb_hash(command->source, command->host_size) != command->hash)
        return report_reuse(dev, command, kb_say("%zu bytes of its own", command->host_size),
                            label);
    for (size_t i = 0; i < command->use_count; i++)
        if (reads_stores(&command->uses[i], everywhere, &range))
            return report_reuse(dev, command, bytes_of(command->uses[i].mapped, range), label);
    return KB_OK;
}

/* The host follows no pending command, and may not touch what one writes. */
static kb_status check_host_access(const kb_buffer *buffer, sim_range range, kb_finding_kind kind,
                                   const char *verb)
{
    sim_footprint use = {.touched[SIM_READS] = {.count = 1, .items = &range}};
    conflict met;
    if (!find_conflict(buffer, &use, &(sim_moment){0}, &met))
        return KB_OK;
    hazard found = {
        .kind = kind,
        .message = kb_say("the host %s %.140s while %.100s still writes them", verb,
                          bytes_of(buffer, met.range).text, pending_name(met.other).text),
        .label = "the host has not waited",
        .advice = "Wait for that command first, with kb_event_wait() or kb_queue_finish().",
        .other = met.other,
    };
    return report(buffer->device, &found);
}

kb_status sim_check_flush(const kb_buffer *buffer, sim_range range)
{
    for (const kb_queue *queue = buffer->device->queues; queue; queue = queue->next) {
        const sim_queue *other = queue->impl;
        for (size_t i = 0; i < other->pending_count; i++) {
            const sim_footprint *use = find_use(&other->pending[i], buffer);
            sim_range read;
            if (use && reads_stores(use, range, &read))
                return report_reuse(buffer->device, &other->pending[i], bytes_of(buffer, read),
                                    "the new bytes are flushed");
        }
    }
    return check_host_access(buffer, range, KB_FINDING_MISSING_WAIT, "flushes");
}

kb_status sim_check_invalidate(const kb_buffer *buffer, sim_range range)
{
    return check_host_access(buffer, range, KB_FINDING_EARLY_READ, "reads");
}

static void widen(sim_range *span, const sim_ranges *ranges)
{
    if (ranges->count == 0)
        return;
    size_t start = ranges->items[0].start, end = ranges->items[ranges->count - 1].end;
    *span = (sim_range){span->end ? KB_MIN(span->start, start) : start, KB_MAX(span->end, end)};
}

void kb_sim_pending_spans(const kb_buffer *buffer, sim_range *read, sim_range *written)
{
    *read = *written = (sim_range){0};
    for (const kb_queue *queue = buffer->device->queues; queue; queue = queue->next) {
        const sim_queue *own = queue->impl;
        for (size_t i = 0; i < own->pending_count; i++) {
            const sim_footprint *use = find_use(&own->pending[i], buffer);
            for (sim_verb verb = 0; use && verb <= SIM_UPDATES; verb++)
                widen(verb == SIM_READS ? read : written, &use->touched[verb]);
        }
    }
}

bool kb_sim_find_user(const kb_buffer *buffer, size_t offset, bool is_store, kb_sim_user *out)
{
    sim_range range = {offset, offset + 1};
    sim_footprint use = {0};
    use.touched[is_store ? SIM_WRITES : SIM_READS] = (sim_ranges){.count = 1, .items = &range};
    conflict met;
    if (!find_conflict(buffer, &use, &(sim_moment){0}, &met))
        return false;
    *out = (kb_sim_user){.line = met.other->site.line, .writes = met.other_verb != SIM_READS};
    memcpy(out->name, met.other->name, sizeof out->name);
    memcpy(out->file, met.other->site.file, sizeof out->file);
    return true;
}
