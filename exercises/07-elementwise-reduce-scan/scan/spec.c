#include "judge/spec.h"

enum { COUNTED_FROM = 50000, INTS_IN_A_SECTOR = 8 };
enum { FEWEST_SHARES = 8, FEWEST_LANES = 16, MOST_COPIES = 4 };

static const spec_array *x;
static size_t n;

static void running_sums(double *y)
{
    double sum = 0;
    for (size_t i = 0; i < n; i++) {
        sum += spec_at(x, i);
        y[i] = sum;
    }
}

void spec_setup(spec_case *c)
{
    n = spec_size(c, "n");
    size_t stored = n > 0 ? n : 1; /* a buffer cannot be empty */
    x = spec_input(c, "x", KB_I32, stored);
    spec_output(c, "y", KB_I32, stored, .zeroed = n == 0, .expect_all = running_sums);
    if (n >= COUNTED_FROM)
        spec_count(c);
}

static void review_costs(spec_case *c, const spec_run *run)
{
    /* Instructions, unlike cycles, are not swollen by the short launches over the totals. */
    double in_turn = 0;
    for (size_t i = 0; i < run->launches; i++) {
        const kb_launch_cost *cost = &run->costs[i];
        if (cost->totals.group_cycles > 0)
            in_turn += cost->counts.instructions * cost->totals.longest_group_cycles /
                       cost->totals.group_cycles;
    }
    spec_prefer(c, in_turn * FEWEST_SHARES <= run->counts.instructions, 0.5,
                "a few {group}s do most of the work; give each tile a {group} of its own");

    double lanes = run->counts.lane_instructions / run->counts.instructions;
    spec_prefer(
        c, lanes >= FEWEST_LANES, 0.5,
        "on average %.1f of a warp's 32 lanes are at work; let the whole {group} scan its tile",
        lanes);

    double sectors = run->counts.load_sectors + run->counts.store_sectors;
    double copies = sectors / (2.0 * (double)n / INTS_IN_A_SECTOR);
    spec_prefer(c, copies <= MOST_COPIES, 0.5,
                "loads and stores touch as many sectors as %.1f copies of x would, and %d are "
                "allowed; load each tile once, coalesced, and scan it in {shared} memory",
                copies, MOST_COPIES);
}

void spec_review(spec_case *c, const spec_run *run)
{
    spec_require_own_device_work(c, run);
    if (run->has_counts)
        review_costs(c, run);
}
