#include "judge/spec.h"

enum { GROUP = 128, WARP = 32, SHORT_TAIL = 3, MANY_TILES_FROM = 1000 };
enum { ELEMENTS_FOR_A_LOAD = 16, SHORT_TAIL_INSTRUCTIONS = 200 }; /* for each thread */

static const spec_array *x;
static size_t n;

static spec_value smaller_ones(size_t i)
{
    size_t count = 0;
    for (size_t j = 0; j < n; j++)
        count += spec_at(x, j) < spec_at(x, i);
    return spec_exactly((double)count);
}

static double signed_zero(size_t i)
{
    return i % 2 ? -0.0 : 0.0;
}

void spec_setup(spec_case *c)
{
    n = spec_size(c, "n");
    x = spec_input(c, "x", KB_F32, n, .generate = spec_param(c, "zeros", 0) ? signed_zero : NULL);
    spec_output(c, "rank", KB_I32, n, .expect = smaller_ones);
    if (n == SHORT_TAIL || n >= MANY_TILES_FROM)
        spec_count(c);
}

void spec_review(spec_case *c, const spec_run *run)
{
    if (!run->has_counts)
        return;
    double warps = (double)kb_groups_for(n, GROUP) * GROUP / WARP;
    double loads = run->counts.lane_loads / (warps * WARP);
    double instructions = run->counts.instructions / warps;
    if (n == SHORT_TAIL)
        spec_prefer(c, instructions <= SHORT_TAIL_INSTRUCTIONS, 0.3,
                    "a tail of %d elements takes each warp %.0f instructions; loop over the tail's "
                    "own length, not a whole tile's",
                    SHORT_TAIL, instructions);
    else
        spec_require(c, loads * ELEMENTS_FOR_A_LOAD <= (double)n,
                     "each thread reads global memory %.0f times for %zu elements; let the {group} "
                     "share them all through a tile",
                     loads, n);
}
