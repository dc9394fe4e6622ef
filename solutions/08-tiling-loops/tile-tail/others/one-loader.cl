/* One thread fills each tile for its whole group. */
__kernel void tile_tail(__global const float *x, __global int *rank)
{
    __local float tile[TILE];
    int me = get_global_id(0), smaller = 0;
    float mine = me < TOTAL ? x[me] : 0.0f;
    for (int start = 0; start < TOTAL; start += TILE) {
        int length = min(TILE, TOTAL - start);
        if (get_local_id(0) == 0)
            for (int i = 0; i < length; i++)
                tile[i] = x[start + i];
        barrier(CLK_LOCAL_MEM_FENCE); /* the tile is full */
        for (int i = 0; i < length; i++)
            smaller += tile[i] < mine;
        barrier(CLK_LOCAL_MEM_FENCE); /* everyone has finished with it */
    }
    if (me < TOTAL)
        rank[me] = smaller;
}
