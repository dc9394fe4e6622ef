#include "judge/spec.h"

enum { CHUNK = 256, WARP = 32, COUNTED_FROM = 1000 };

static const spec_array *x;
static size_t n;

static spec_value mirrored_in_chunk(size_t i)
{
    size_t start = i - i % CHUNK;
    size_t end = start + CHUNK < n ? start + CHUNK : n;
    return spec_exactly(spec_at(x, end - 1 - (i - start)));
}

void spec_setup(spec_case *c)
{
    n = spec_size(c, "n");
    x = spec_input(c, "x", KB_F32, n);
    spec_output(c, "y", KB_F32, n, .expect = mirrored_in_chunk);
    if (n >= COUNTED_FROM)
        spec_count(c);
}

void spec_review(spec_case *c, const spec_run *run)
{
    if (run->has_counts)
        spec_require(
            c, run->counts.local_requests * WARP * 4 >= (double)n,
            "the chunks do not go through {shared} memory; keep the tile, and mend its shape");
}
