/* Looks at bytes on their way to the host: garbage is a finding there, and an element that nothing
 * wrote, or a NaN, gets a warning. */
#include <stdio.h>

#include "sim/device.h"
#include "sim/exec/nans.h"

static kb_finding about(const kb_buffer *buffer)
{
    const sim_memory *memory = buffer->impl;
    kb_finding finding = {.facts.object = {.space = KB_IN_GLOBAL,
                                           .size = buffer->size,
                                           .element_size = memory->element_size,
                                           .rank = 1,
                                           .serial = memory->serial}};
    snprintf(finding.facts.object.name, sizeof finding.facts.object.name, "%s",
             buffer->label[0]  ? buffer->label
             : memory->name[0] ? memory->name
                               : "buffer");
    return finding;
}

static kb_source_line current_line(void)
{
    kb_site site = kb_current_site();
    return kb_line_at(site.line ? site.file : NULL, site.line);
}

static bool has_garbage(const sim_memory *memory, kb_sim_range range)
{
    return memory->garbage &&
           sim_memory_find(memory, range.start, range.end, SIM_GARBAGE) < range.end;
}

static bool warns(const kb_buffer *buffer)
{
    const kb_sim_options *options = &((const sim_device *)buffer->device->impl)->options;
    return options->goes_on && !options->unchecked;
}

/* Whole elements only, since a struct's padding is never written. */
static kb_sim_range next_unwritten(const sim_memory *memory, size_t start, size_t end)
{
    size_t step = KB_MAX(memory->element_size, 1);
    while ((start = sim_memory_find(memory, start, end, SIM_NEVER_WRITTEN)) < end) {
        size_t stop = sim_memory_find(memory, start, end, SIM_DEFINED);
        kb_sim_range whole = {kb_groups_for(start, step) * step, stop / step * step};
        if (whole.start < whole.end)
            return whole;
        start = stop;
    }
    return (kb_sim_range){end, end};
}

static void warn_of_unwritten(const kb_buffer *buffer, kb_sim_range range, const char *host)
{
    const sim_memory *memory = buffer->impl;
    size_t step = KB_MAX(memory->element_size, 1);
    kb_sim_range first = next_unwritten(memory, range.start, range.end);
    if (first.start == first.end)
        return;
    kb_finding warning = about(buffer);
    kb_facts *facts = &warning.facts;
    kb_finding_set_cause(&warning, KB_CAUSE_UNWRITTEN_COPIED);
    if (current_line().line)
        kb_finding_add_line(&warning, current_line().file, current_line().line);
    facts->offset = (int64_t)first.start;
    facts->size = first.end - first.start;
    facts->address = (uintptr_t)(host + (first.start - range.start));
    facts->limit = memory->writers;
    for (kb_sim_range run = first; run.start < run.end;
         run = next_unwritten(memory, run.end, range.end))
        facts->count += (run.end - run.start) / step;
    if (memory->writers > 0 && (range.end - range.start) / step - facts->count == memory->writers)
        facts->flags |= KB_INDEX_IS_THREAD;
    sim_report_add(buffer->device->impl, &warning);
}

static bool warn_of_nan(const kb_buffer *buffer, kb_sim_range range)
{
    sim_memory *memory = buffer->impl;
    if (!sim_nans_made())
        return false;
    kb_finding warning = about(buffer);
    sim_memory_touch(memory, range.start, range.end - range.start);
    if (!sim_find_nan(memory->bytes, range.start, range.end, &warning))
        return false;
    sim_report_add(buffer->device->impl, &warning);
    return true;
}

kb_status sim_check_output(const kb_buffer *buffer, kb_sim_range range, const void *host)
{
    sim_device *device = buffer->device->impl;
    sim_memory *memory = buffer->impl;
    if (has_garbage(memory, range)) {
        kb_finding finding = *memory->garbage;
        finding.facts.flags |= KB_COPIED_BACK;
        finding.facts.other_line = current_line();
        sim_memory_forgive(memory);
        sim_report_add(device, &finding);
        if (!device->options.goes_on)
            return kb_fail_with_finding(KB_KERNEL_FAULT, &finding);
    }
    if (warns(buffer)) {
        warn_of_unwritten(buffer, range, host);
        warn_of_nan(buffer, range);
    }
    return KB_OK;
}

void sim_pass_on_garbage(const kb_buffer *from, kb_sim_range range, kb_buffer *to)
{
    const sim_memory *source = from->impl;
    sim_memory *destination = to->impl;
    if (source == destination || !has_garbage(source, range))
        return;
    destination->garbage = kb_resize(destination->garbage, 1, sizeof(kb_finding));
    *destination->garbage = *source->garbage;
}

void sim_check_shared_output(const kb_buffer *buffer, const sim_ranges *written)
{
    for (size_t i = 0; warns(buffer) && i < written->count; i++)
        if (warn_of_nan(buffer, written->items[i]))
            return;
}
