#include "judge/spec.h"

enum { GROUP = 256, COUNTED_FROM = 100000 };

static const spec_array *x;

static spec_value group_sum(size_t group)
{
    spec_value sum = {0};
    for (size_t i = group * GROUP; i < (group + 1) * GROUP && i < x->desc.count; i++)
        spec_add(&sum, spec_at(x, i));
    return sum;
}

void spec_setup(spec_case *c)
{
    size_t n = spec_size(c, "n");
    x = spec_input(c, "x", KB_F32, n);
    spec_output(c, "partial", KB_F32, kb_groups_for(n, GROUP), .expect = group_sum);
    if (n >= COUNTED_FROM)
        spec_count(c);
}

/* Time alone cannot tell: with enough groups, an H100 hides one thread's loop over local memory. */
void spec_review(spec_case *c, const spec_run *run)
{
    double alone = run->counts.lone_flops / (double)kb_groups_for(x->desc.count, GROUP);
    spec_prefer(c, !run->has_counts || alone < GROUP / 2.0, 1.0 / 6,
                "each {group} leaves %.0f additions to a thread that works alone in its warp; "
                "share out the adding, as a tree does",
                alone);
}
