#include "judge/spec.h"

/* The limit leaves room for an atomic in each warp, and for its retries. */
enum { COUNTED_FROM = 100000, ATOMICS_IN_A_GROUP = 100 };

static const spec_array *x, *y;

static spec_value dot_product(size_t index)
{
    (void)index;
    spec_value sum = {0};
    for (size_t i = 0; i < x->desc.count; i++)
        spec_add(&sum, spec_at(x, i) * spec_at(y, i));
    return sum;
}

static double one(size_t index)
{
    (void)index;
    return 1;
}

void spec_setup(spec_case *c)
{
    size_t n = spec_size(c, "n");
    /* Where all groups add the same, one can mistake another's sum for its own. */
    double (*generate)(size_t) = spec_param(c, "equal", 0) ? one : NULL;
    x = spec_input(c, "x", KB_F32, n, .generate = generate);
    y = spec_input(c, "y", KB_F32, n, .generate = generate);
    spec_output(c, "result", KB_F32, 1, .zeroed = true, .expect = dot_product);
    if (n >= COUNTED_FROM)
        spec_count(c);
}

void spec_review(spec_case *c, const spec_run *run)
{
    if (!run->has_counts)
        return;
    double each = run->counts.global_atomics / (double)spec_size(c, "groups");
    spec_prefer(c, each <= ATOMICS_IN_A_GROUP, 0.5,
                "each {group} makes %.0f atomic operations on global memory; add up within the "
                "{group} first, and let one thread make one",
                each);
    spec_prefer(c, run->counts.load_requests <= (double)x->desc.count / 4, 0.5,
                "x and y are read a few elements at a time; let all the threads share the reading");
}
