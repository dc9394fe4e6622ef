#include "judge/spec.h"

/* No group may have more than one part in FEWEST_SHARES of the input to read. */
enum { COUNTED_FROM = 100000, FEWEST_SHARES = 8 };

static const spec_array *x, *y;
static size_t n;

static spec_value dot_product(size_t index)
{
    (void)index;
    spec_value sum = {0};
    for (size_t i = 0; i < n; i++)
        spec_add(&sum, spec_at(x, i) * spec_at(y, i));
    return sum;
}

void spec_setup(spec_case *c)
{
    n = spec_size(c, "n");
    size_t stored = n + (size_t)spec_param(c, "spare", n == 0); /* a buffer cannot be empty */
    x = spec_input(c, "x", KB_F32, stored);
    y = spec_input(c, "y", KB_F32, stored);
    spec_output(c, "result", KB_F32, 1, .expect = dot_product);
    if (n >= COUNTED_FROM)
        spec_count(c);
}

static void review_sharing(spec_case *c, const spec_run *run)
{
    double in_turn = 0; /* the bytes that each launch's busiest group reads */
    for (const kb_launch_cost *cost = run->costs; cost < run->costs + run->launches; cost++)
        if (cost->totals.group_cycles > 0)
            in_turn += cost->counts.load_bytes * cost->totals.longest_group_cycles /
                       cost->totals.group_cycles;
    spec_prefer(c, in_turn * FEWEST_SHARES <= 2.0 * (double)n * sizeof(float), 0.5,
                "a few {group}s do most of the work, so most of a GPU would stand idle");
    spec_prefer_coalesced_loads(c, &run->counts, 0.5);
}

void spec_review(spec_case *c, const spec_run *run)
{
    spec_require_own_device_work(c, run);
    if (run->has_counts)
        review_sharing(c, run);
}
