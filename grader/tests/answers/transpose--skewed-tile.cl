// expect: pass
// Each row of the tile is rotated, in place of padding.
__kernel void transpose(__global const float *in, __global float *out, int rows, int cols)
{
    __local float tile[32][32];
    int x = get_local_id(0), left = get_group_id(0) * 32, top = get_group_id(1) * 32;
    for (int r = get_local_id(1); r < 32; r += 8)
        if (top + r < rows && left + x < cols)
            tile[r][(x + r) % 32] = in[(top + r) * cols + left + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int c = get_local_id(1); c < 32; c += 8)
        if (left + c < cols && top + x < rows)
            out[(left + c) * rows + top + x] = tile[x][(c + x) % 32];
}
