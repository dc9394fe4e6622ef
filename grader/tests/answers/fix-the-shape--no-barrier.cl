// expect: fail
// Reads the tile without waiting for it to be filled.
// rule: OpenCL 1.2, 3.3.1: memory is consistent between work-items only at a barrier.
#include <kb_views.h>

__kernel void fix_the_shape(__global const float *x, __global float *y, int n)
{
    int offset = get_group_id(0) * TILE;
    int size = min(TILE, n - offset);
    KB_TILE(float, tile, TILE);
    KB_TILE_READ_MASKED(tile, x, offset, n, 0.0f);
    for (int i = get_local_id(0); i < size; i += get_local_size(0))
        y[offset + i] = tile[size - 1 - i];
}
