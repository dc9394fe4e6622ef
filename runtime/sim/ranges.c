#include "sim/ranges.h"

#include <stdlib.h>

#include "base/base.h"

enum { UNTIDY_SLACK = 1024 };

static bool absorb(kb_sim_range *into, kb_sim_range range, bool across_gaps)
{
    if (!across_gaps && (range.start > into->end || range.end < into->start))
        return false;
    *into = (kb_sim_range){KB_MIN(into->start, range.start), KB_MAX(into->end, range.end)};
    return true;
}

void sim_ranges_add(sim_ranges *ranges, size_t start, size_t end)
{
    kb_sim_range range = {start, end};
    if (ranges->count > 0 && absorb(&ranges->items[ranges->count - 1], range, ranges->is_coarse))
        return;
    *KB_PUSH(ranges->items, ranges->count) = range;
    if (ranges->count > 2 * ranges->tidy_count + UNTIDY_SLACK)
        sim_ranges_tidy(ranges);
}

static int by_start(const void *left, const void *right)
{
    const kb_sim_range *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

void sim_ranges_tidy(sim_ranges *ranges)
{
    if (ranges->count < 2)
        return;
    qsort(ranges->items, ranges->count, sizeof *ranges->items, by_start);
    size_t last = 0;
    for (size_t i = 1; i < ranges->count; i++)
        if (!absorb(&ranges->items[last], ranges->items[i], false))
            ranges->items[++last] = ranges->items[i];
    ranges->count = ranges->tidy_count = last + 1;
}

size_t sim_ranges_bytes(const sim_ranges *ranges)
{
    size_t bytes = 0;
    for (size_t i = 0; i < ranges->count; i++)
        bytes += ranges->items[i].end - ranges->items[i].start;
    return bytes;
}

bool sim_ranges_meet(const sim_ranges *a, const sim_ranges *b, kb_sim_range *out)
{
    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        kb_sim_range left = a->items[i], right = b->items[j];
        *out = (kb_sim_range){KB_MAX(left.start, right.start), KB_MIN(left.end, right.end)};
        if (out->start < out->end)
            return true;
        if (left.end <= right.end)
            i++;
        else
            j++;
    }
    return false;
}
