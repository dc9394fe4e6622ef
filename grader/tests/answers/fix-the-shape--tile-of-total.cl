// expect: fail
// Gives the tile the shape TOTAL, which long inputs cannot fit in local memory.
// rule: the task: the result is right for every size that it allows.
#include <kb_views.h>

__kernel void fix_the_shape(__global const float *x, __global float *y, int n)
{
    int offset = get_group_id(0) * TILE;
    int size = min(TILE, n - offset);
    __local float tile[TOTAL];
    for (int i = get_local_id(0); i < size; i += get_local_size(0))
        tile[offset + i] = x[offset + i];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = get_local_id(0); i < size; i += get_local_size(0))
        y[offset + i] = tile[offset + size - 1 - i];
}
