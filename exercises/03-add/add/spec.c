#include "judge/spec.h"

enum { COUNTED_FROM = 255, COUNTED_UP_TO = 1003 };

static const spec_array *a, *b;

static spec_value sum(size_t i)
{
    spec_value c = {0};
    spec_add(&c, spec_at(a, i));
    spec_add(&c, spec_at(b, i));
    return c;
}

void spec_setup(spec_case *c)
{
    size_t n = spec_size(c, "n");
    a = spec_input(c, "a", KB_F32, n);
    b = spec_input(c, "b", KB_F32, n);
    spec_output(c, "c", KB_F32, n, .expect = sum);
    if (n >= COUNTED_FROM && n <= COUNTED_UP_TO)
        spec_count(c);
}

/* Threads that repeat one another's work still store the right sums, so only a count shows it. */
void spec_review(spec_case *c, const spec_run *run)
{
    spec_require(c, !run->has_counts || run->counts.repeated_stores == 0,
                 "threads repeat one another's work, in %.0f store(s) to an element that another "
                 "thread stores too; the launch is the loop, and each thread adds only its own "
                 "element, if it has one",
                 run->counts.repeated_stores);
}
