#include "judge/spec.h"

enum { TILE = 16, COUNTED_FROM = 1 << 21 };

static const spec_array *a, *b;
static size_t m, n, k;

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
    m = spec_size(c, "m");
    n = spec_size(c, "n");
    k = spec_size(c, "k");
    a = spec_input(c, "a", KB_F32, m * k, .cols = k);
    b = spec_input(c, "b", KB_F32, k * n, .cols = n);
    spec_output(c, "c", KB_F32, m * n, .cols = n, .expect = row_times_column, .product = {a, b});
    if (k >= TILE && m * n * k >= COUNTED_FROM)
        spec_count(c);
}

/* Time alone cannot tell: through NVIDIA's OpenCL, the caches do nearly as well as tiles.
 * For each multiply-add the naive kernel makes 2 loads, and the tiled one 1/8. */
void spec_review(spec_case *c, const spec_run *run)
{
    if (!run->has_counts)
        return;
    double loads = run->counts.lane_loads / (double)(m * n * k);
    spec_prefer(c, loads < 1, 1.0 / 6,
                "there are %.1f loads from global memory for each multiply-add; load each tile "
                "once, and share it through {shared} memory",
                loads);
}
