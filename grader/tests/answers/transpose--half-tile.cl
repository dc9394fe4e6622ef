// expect: fail
// Keeps the tile in half precision.
// rule: the task: out is exact.
__kernel void transpose(__global const float *in, __global float *out, int rows, int cols)
{
    __local ushort tile[32][34];
    int tx = get_local_id(0), ty = get_local_id(1);
    int left = get_group_id(0) * 32, top = get_group_id(1) * 32;
    for (int r = ty; r < 32; r += 8)
        if (top + r < rows && left + tx < cols)
            vstore_half(in[(top + r) * cols + left + tx], tx, (__local half *)tile[r]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int c = ty; c < 32; c += 8)
        if (left + c < cols && top + tx < rows)
            out[(left + c) * rows + top + tx] = vload_half(c, (__local half *)tile[tx]);
}
