// expect: fail
// A single row or column is copied straight, but by the first group only.
// rule: the task's rule: out is exact for any shape from 1 x 1 up.
__kernel void transpose(__global const float *in, __global float *out, int rows, int cols)
{
    __local float tile[32][33];
    int tx = get_local_id(0), ty = get_local_id(1), left = get_group_id(0) * 32,
        top = get_group_id(1) * 32;
    if (rows == 1 || cols == 1) {
        int i = ty * 32 + tx;
        if (left == 0 && top == 0 && i < rows * cols)
            out[i] = in[i];
        return;
    }
    for (int r = ty; r < 32; r += 8)
        tile[r][tx] = top + r < rows && left + tx < cols ? in[(top + r) * cols + left + tx] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int r = ty; r < 32; r += 8)
        if (left + r < cols && top + tx < rows)
            out[(left + r) * rows + top + tx] = tile[tx][r];
}
