#include "judge/spec.h"

enum { GROUP = 256, WARPS = 8, COUNTED_FROM = 4096 };
/* For one group. A lane-by-lane sum takes 31 shuffles in each warp. */
enum { BARRIERS = 2, ATOMICS = 16, LOCAL_REQUESTS = 32, GLOBAL_REQUESTS = 48 };
enum { SHUFFLES = 24 * WARPS };

static const spec_array *x, *y;

static spec_value group_share(size_t group)
{
    spec_value sum = {0};
    for (size_t i = group * GROUP; i < (group + 1) * GROUP && i < x->desc.count; i++)
        spec_add(&sum, spec_at(x, i) * spec_at(y, i));
    return sum;
}

void spec_setup(spec_case *c)
{
    size_t n = spec_size(c, "n");
    x = spec_input(c, "x", KB_F32, n);
    y = spec_input(c, "y", KB_F32, n);
    spec_output(c, "partial", KB_F32, kb_groups_for(n, GROUP), .expect = group_share);
    if (n >= COUNTED_FROM)
        spec_count(c);
}

#define LIMIT(count, most, what)                                                                   \
    spec_prefer(c, (count) / groups <= (most), 0.5,                                                \
                "a {group} takes %.0f " what "; with a tree of shuffles, %d are enough",           \
                (count) / groups, most)

void spec_review(spec_case *c, const spec_run *run)
{
    if (!run->has_counts)
        return;
    const kb_cost_counts *counts = &run->counts;
    double groups = (double)kb_groups_for(x->desc.count, GROUP);
    LIMIT(counts->barriers / WARPS, BARRIERS, "barriers");
    LIMIT(counts->local_atomics + counts->global_atomics, ATOMICS, "atomic operations");
    LIMIT(counts->local_requests, LOCAL_REQUESTS, "accesses to shared memory");
    LIMIT(counts->load_requests + counts->store_requests, GLOBAL_REQUESTS,
          "accesses to global memory");
    LIMIT(counts->shuffles, SHUFFLES, "shuffles");
    spec_prefer(c, counts->shuffles > 0, 0.5, "there is no shuffle; let shuffles do the adding");
}
