#include "judge/spec.h"

static const spec_array *x;

/* Elements are mostly asked for in order, so the last sum is carried on where it can be. */
static size_t summed_to;
static double sum;

static spec_value running_sum(size_t index)
{
    if (summed_to > index + 1) {
        summed_to = 0;
        sum = 0;
    }
    while (summed_to <= index)
        sum += spec_at(x, summed_to++);
    return spec_exactly(sum);
}

void spec_setup(spec_case *c)
{
    size_t n = spec_size(c, "n");
    summed_to = SIZE_MAX;
    x = spec_input(c, "x", KB_I32, n);
    spec_output(c, "y", KB_I32, n, .expect = running_sum);
}

void spec_review(spec_case *c, const spec_run *run)
{
    spec_require_own_device_work(c, run);
}
