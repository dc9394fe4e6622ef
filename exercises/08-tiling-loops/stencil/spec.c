#include "judge/spec.h"

enum { RADIUS = 2, WIDTH = 32, HEIGHT = 8, COUNTED_FROM = 5000, MOST_LOADS = 10 };

static const spec_array *in;
static long rows, cols;

static spec_value square_around(size_t index)
{
    long row = (long)index / cols, col = (long)index % cols;
    spec_value sum = {0};
    for (long y = row - RADIUS; y <= row + RADIUS; y++)
        for (long x = col - RADIUS; x <= col + RADIUS; x++)
            if (y >= 0 && y < rows && x >= 0 && x < cols)
                spec_add(&sum, spec_at(in, (size_t)(y * cols + x)));
    return sum;
}

void spec_setup(spec_case *c)
{
    rows = (long)spec_size(c, "rows");
    cols = (long)spec_size(c, "cols");
    in = spec_input(c, "in", KB_F32, rows * cols, .cols = cols);
    spec_output(c, "out", KB_F32, rows * cols, .cols = cols, .expect = square_around);
    if (rows * cols >= COUNTED_FROM)
        spec_count(c);
}

void spec_review(spec_case *c, const spec_run *run)
{
    if (!run->has_counts)
        return;
    size_t warps = kb_groups_for(cols, WIDTH) * kb_groups_for(rows, HEIGHT) * HEIGHT;
    double loads = run->counts.load_requests / (double)warps;
    spec_prefer(c, loads <= MOST_LOADS, 0.5,
                "a warp reads global memory %.0f times; read the {group}'s tile and its halo once",
                loads);
}
