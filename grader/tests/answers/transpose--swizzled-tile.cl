// expect: pass
// Avoids bank conflicts with an exclusive-or, and no padding.
__kernel void transpose(__global const float *in, __global float *out, int rows, int cols)
{
    __local float tile[32][32];
    int tx = get_local_id(0), ty = get_local_id(1);
    int left = get_group_id(0) * 32, top = get_group_id(1) * 32;
    for (int r = ty; r < 32; r += 8)
        if (top + r < rows && left + tx < cols)
            tile[r][tx ^ r] = in[(top + r) * cols + left + tx];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int c = ty; c < 32; c += 8)
        if (left + c < cols && top + tx < rows)
            out[(left + c) * rows + top + tx] = tile[tx][c ^ tx];
}
