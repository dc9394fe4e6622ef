#include "judge/spec.h"

enum { LONG_PLAYLIST = 128, LARGEST_SHARE = 8 };

static const spec_array *length;

static void running_totals(double *start)
{
    for (size_t song = 1; song < length->desc.count; song++)
        start[song] = start[song - 1] + spec_at(length, song - 1);
}

void spec_setup(spec_case *c)
{
    size_t songs = spec_size(c, "songs");
    length = spec_input(c, "length", KB_I32, songs, .low = 60, .high = 600);
    spec_output(c, "start", KB_I32, songs, .expect_all = running_totals);
    spec_count(c);
}

void spec_review(spec_case *c, const spec_run *run)
{
    if (!run->has_counts || length->desc.count < LONG_PLAYLIST)
        return;
    spec_require(c, run->counts.reads_across_groups == 0,
                 "one {group} reads what another writes, but one that waits for a {group} that has "
                 "not started may wait for ever; work from `length` alone");
    /* Shared out fairly, the last song is about 2 / songs of the work. */
    const kb_cost_totals *totals = &run->costs[0].totals;
    spec_require(c, totals->longest_group_cycles * LARGEST_SHARE <= totals->group_cycles,
                 "the starts are right, but one {group} works them out for the others; let each "
                 "{group} find its own");
}
