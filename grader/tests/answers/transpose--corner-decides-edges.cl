// expect: fail
// Only the corner group is guarded; those along one edge overrun.
// rule: the task: nothing outside the arrays is touched.
__kernel void transpose(__global const float *in, __global float *out, int rows, int cols)
{
    __local float tile[32][33];
    int x = get_local_id(0), left = get_group_id(0) * 32, top = get_group_id(1) * 32;
    bool whole = left + 32 <= cols || top + 32 <= rows;
    for (int r = get_local_id(1); r < 32; r += 8)
        if (whole || (top + r < rows && left + x < cols))
            tile[r][x] = in[(top + r) * cols + left + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int c = get_local_id(1); c < 32; c += 8)
        if (whole || (left + c < cols && top + x < rows))
            out[(left + c) * rows + top + x] = tile[x][c];
}
