// expect: fail
// Repeats the edge in place of zeros.
// rule: the task: whatever lies outside the matrix counts as 0.
__kernel void stencil(__global const float *in, __global float *out, int rows, int cols)
{
    __local float tile[12][36];
    int tx = get_local_id(0), ty = get_local_id(1);
    int left = get_group_id(0) * 32, top = get_group_id(1) * 8;
    for (int e = ty * 32 + tx; e < 12 * 36; e += 256) {
        int r = top + e / 36 - 2, c = left + e % 36 - 2;
        tile[e / 36][e % 36] = in[clamp(r, 0, rows - 1) * cols + clamp(c, 0, cols - 1)];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    float sum = 0.0f;
    for (int dy = 0; dy < 5; dy++)
        for (int dx = 0; dx < 5; dx++)
            sum += tile[ty + dy][tx + dx];
    if (top + ty < rows && left + tx < cols)
        out[(top + ty) * cols + left + tx] = sum;
}
