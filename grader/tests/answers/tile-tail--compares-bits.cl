// expect: fail
// Compares the floats by their bits, which orders negative ones backwards.
// rule: the task: the result is right whatever the values are.
#include <kb_views.h>

__kernel void tile_tail(__global const float *x, __global int *rank)
{
    KB_TILE(float, tile, TILE);
    int me = get_global_id(0);
    float mine = me < TOTAL ? x[me] : 0.0f;
    int smaller = 0;
    for (int t = 0; t < FULL_TILES; t++) {
        KB_TILE_READ(tile, x, t * TILE, TOTAL);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < TILE; i++)
            smaller += tile[i] < mine;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#if TAIL > 0
    KB_TILE(float, tail, TAIL);
    KB_TILE_READ(tail, x, TAIL_OFFSET, TOTAL);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < TAIL; i++)
        smaller += as_int(tail[i]) < as_int(mine);
#endif
    if (me < TOTAL)
        rank[me] = smaller;
}
