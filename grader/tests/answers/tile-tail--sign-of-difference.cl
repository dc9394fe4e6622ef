// expect: fail
// The sign bit of the difference is set for -0 minus 0, though neither is smaller.
// rule: the task's rule: the rank is the number of elements that are smaller.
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
        for (int j = 0; j < count; j++)
            seen += signbit(tile[j] - mine);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (me < TOTAL)
        rank[me] = seen;
}
