// expect: fail
// Starts an asynchronous copy, and waits at a barrier but not for the copy's event.
// rule: OpenCL C 1.2, 6.12.10: only wait_group_events completes an asynchronous copy.
#include <kb_views.h>

__kernel void fix_the_shape(__global const float *x, __global float *y, int n)
{
    int offset = get_group_id(0) * TILE;
    int size = min(TILE, n - offset);
    KB_TILE(float, tile, TILE);
    async_work_group_copy(tile, x + offset, size, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = get_local_id(0); i < size; i += get_local_size(0))
        y[offset + i] = tile[size - 1 - i];
}
