#include <float.h>

#include "judge/spec.h"

static const spec_array *x, *y;
static size_t n;

static double distance(size_t i)
{
    return fabs(spec_at(x, i) - spec_at(y, i));
}

static spec_value sum_of_squares(size_t index)
{
    (void)index;
    spec_value sum = {0};
    for (size_t i = 0; i < n; i++)
        spec_add(&sum, distance(i) * distance(i));
    /* Each difference is rounded before it is squared, and a tiny square is lost. */
    sum.tolerance = 2 * FLT_EPSILON * sum.value + (double)n * FLT_MIN;
    return sum;
}

static spec_value least_distance(size_t index)
{
    (void)index;
    double least = INFINITY;
    for (size_t i = 0; i < n; i++)
        least = fmin(least, distance(i));
    return n > 0 ? spec_near(least, 4 * FLT_EPSILON * least) : spec_exactly(least);
}

void spec_setup(spec_case *c)
{
    n = spec_size(c, "n");
    x = spec_input(c, "x", KB_F32, n + 1); /* a buffer cannot be empty */
    y = spec_input(c, "y", KB_F32, n + 1);
    spec_output(c, "squares", KB_F32, 1, .expect = sum_of_squares);
    spec_output(c, "closest", KB_F32, 1, .expect = least_distance);
}

void spec_review(spec_case *c, const spec_run *run)
{
    size_t reductions = kb_server_pattern_launches(run->log, "reduce");
    bool one_finds_both = reductions == 1 && run->launches == 1;
    spec_require(c, n == 0 || reductions >= 2 || one_finds_both,
                 "kb_reduce() must find each of the two numbers");
    spec_require(c, run->downloaded_bytes <= 2 * sizeof(double),
                 "%zu bytes were read back; only the two results need to be",
                 run->downloaded_bytes);
    spec_require_no_leaks(c, run);
    spec_prefer(c, reductions == run->launches, 0.3,
                "a kernel ran besides kb_reduce()'s; work out the differences in .map");
}
