#include "judge/spec.h"

enum { GROUPS = 8, COUNTED_FROM = 50000, MOST_READINGS = 4 };

static const spec_array *x;
static size_t n;
static double squares;

/* The relative error that adding n positive floats, in any order, may leave. */
static double rounding(void)
{
    return (8 + 2 * sqrt((double)n)) * 0x1p-24;
}

static spec_value divided(size_t i)
{
    double value = squares > 0 ? spec_at(x, i) / sqrt(squares) : 0;
    return spec_near(value, fabs(value) * rounding());
}

void spec_setup(spec_case *c)
{
    size_t cols = spec_size(c, "cols");
    n = spec_size(c, "rows") * cols;
    x = spec_input(c, "x", KB_F32, n, .cols = cols, .zeroed = spec_param(c, "zeros", 0) != 0);
    spec_output(c, "partial", KB_F32, GROUPS);
    spec_output(c, "y", KB_F32, n, .cols = cols, .expect = divided);
    squares = 0;
    for (size_t i = 0; i < n; i++)
        squares += spec_at(x, i) * spec_at(x, i);
    if (n >= COUNTED_FROM)
        spec_count(c);
}

void spec_review(spec_case *c, const spec_run *run)
{
    const float *partial = spec_result(c, "partial");
    double sum = 0;
    for (size_t g = 0; g < GROUPS; g++)
        sum += partial[g];
    spec_require(c, fabs(sum - squares) <= squares * rounding(),
                 "the %d elements of partial add up to %g, but the sum of squares is %g", GROUPS,
                 sum, squares);
    if (!run->has_counts)
        return;
    const kb_launch_cost *first = &run->costs[0];
    spec_prefer(c, first->totals.longest_group_cycles * 3 <= first->totals.group_cycles, 0.5,
                "one or two {group}s do most of the work of sum_squares; deal the tiles out");
    spec_prefer(c, first->counts.load_bytes <= MOST_READINGS * (double)n * sizeof(float), 0.5,
                "the {group}s of sum_squares repeat one another's reading; deal the tiles out");
    spec_prefer_coalesced_loads(c, &first->counts, 0.5);
}
