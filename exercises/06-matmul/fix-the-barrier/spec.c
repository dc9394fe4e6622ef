#include "judge/spec.h"

enum { COUNTED_FROM = 32768 };

static const spec_array *x, *a;
static size_t rows, cols;

static spec_value times_column(size_t col)
{
    spec_value sum = {0};
    for (size_t row = 0; row < rows; row++)
        spec_add(&sum, spec_at(x, row) * spec_at(a, row * cols + col));
    return sum;
}

void spec_setup(spec_case *c)
{
    rows = spec_size(c, "rows");
    cols = spec_size(c, "cols");
    x = spec_input(c, "x", KB_F32, rows);
    a = spec_input(c, "a", KB_F32, rows * cols, .cols = cols);
    spec_output(c, "y", KB_F32, cols, .expect = times_column);
    if (rows * cols >= COUNTED_FROM)
        spec_count(c);
}

void spec_review(spec_case *c, const spec_run *run)
{
    double for_a = (double)(rows * cols);
    spec_prefer(c, !run->has_counts || run->counts.lane_loads <= 1.2 * for_a, 0.5,
                "the threads no longer share their loads of x; keep the tile in {shared} memory");
}
