// expect: fail
// Finds the row of a flat index with a float reciprocal, which is off for large matrices.
// rule: the task: the result is right for every size that it allows.
__kernel void transpose(__global const float *in, __global float *out, int rows, int cols)
{
    __local float tile[32][33];
    int tx = get_local_id(0), ty = get_local_id(1);
    int left = get_group_id(0) * 32, top = get_group_id(1) * 32;
    for (int r = ty; r < 32; r += 8)
        if (top + r < rows && left + tx < cols)
            tile[r][tx] = in[(top + r) * cols + left + tx];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int c = ty; c < 32; c += 8)
        if (left + c < cols && top + tx < rows) {
            int flat = (top + tx) * cols + left + c;
            int row = (int)((flat + 0.5f) * (1.0f / cols));
            out[(flat - row * cols) * rows + row] = tile[tx][c];
        }
}
