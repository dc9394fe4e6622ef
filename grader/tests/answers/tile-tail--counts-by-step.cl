// expect: pass
// step() counts the elements that are not smaller, and they are taken from the total.
__kernel void tile_tail(__global const float *x, __global int *rank)
{
    __local float tile[TILE];
    int me = get_global_id(0), seen = 0;
    float mine = me < TOTAL ? x[me] : 0.0f;
    for (int start = 0; start < TOTAL; start += TILE) {
        int count = min((int)TILE, (int)TOTAL - start);
        for (int j = get_local_id(0); j < count; j += 128)
            tile[j] = x[start + j];
        barrier(CLK_LOCAL_MEM_FENCE);
        float at_least = 0.0f;
        for (int j = 0; j < count; j++)
            at_least += step(mine, tile[j]);
        seen += (int)at_least;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (me < TOTAL)
        rank[me] = TOTAL - seen;
}
