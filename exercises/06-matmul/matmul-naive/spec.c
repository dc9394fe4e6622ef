#include "judge/spec.h"

static const spec_array *a, *b;
static size_t n, k;

static spec_value row_times_column(size_t index)
{
    size_t row = index / n, col = index % n;
    spec_value sum = {0};
    for (size_t i = 0; i < k; i++)
        spec_add(&sum, spec_at(a, row * k + i) * spec_at(b, i * n + col));
    return sum;
}

void spec_setup(spec_case *c)
{
    size_t m = spec_size(c, "m");
    n = spec_size(c, "n");
    k = spec_size(c, "k");
    a = spec_input(c, "a", KB_F32, m * k, .cols = k);
    b = spec_input(c, "b", KB_F32, k * n, .cols = n);
    spec_output(c, "c", KB_F32, m * n, .cols = n, .expect = row_times_column, .product = {a, b});
}
