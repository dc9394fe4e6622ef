#include "judge/spec.h"

static size_t threads, total;

static spec_value group_of(size_t i)
{
    size_t group = i / threads;
    return spec_exactly((double)group);
}

static spec_value place_of(size_t i)
{
    return spec_exactly((double)(i % threads));
}

static spec_value threads_after(size_t i)
{
    return spec_exactly((double)(total - 1 - i));
}

void spec_setup(spec_case *c)
{
    threads = spec_size(c, "threads");
    total = spec_size(c, "groups") * threads;
    spec_output(c, "group", KB_I32, total, .expect = group_of);
    spec_output(c, "place", KB_I32, total, .expect = place_of);
    spec_output(c, "after", KB_I32, total, .expect = threads_after);
    spec_count(c);
}

void spec_review(spec_case *c, const spec_run *run)
{
    spec_require(c, !run->has_counts || run->counts.storing_threads >= (double)total,
                 "the arrays are right, but only %.0f of the %zu threads write to them; let each "
                 "thread write its own elements, with no loop",
                 run->counts.storing_threads, total);
}
