#include "judge/spec.h"

void spec_setup(spec_case *c)
{
    for (size_t group = 0; group < spec_size(c, "groups"); group++)
        for (size_t thread = 0; thread < spec_size(c, "threads"); thread++)
            spec_prints(c, "Hello from thread %zu of group %zu", thread, group);
    spec_count(c);
}

void spec_review(spec_case *c, const spec_run *run)
{
    size_t total = spec_size(c, "groups") * spec_size(c, "threads");
    spec_require(c, !run->has_counts || run->counts.printing_threads >= (double)total,
                 "the lines are right, but they come from only %.0f of the %zu threads; let each "
                 "thread print its own, with no loop",
                 run->counts.printing_threads, total);
}
