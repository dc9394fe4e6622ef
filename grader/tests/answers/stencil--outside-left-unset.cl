// expect: fail
// Cells outside the matrix are skipped, on the belief that local memory starts at zero.
// rule: the task: no unset value is used.
__kernel void stencil(__global const float *in, __global float *out, int rows, int cols)
{
    __local float tile[12][36];
    int x = get_local_id(0), y = get_local_id(1);
    int left = get_group_id(0) * 32, top = get_group_id(1) * 8;
    for (int i = y * 32 + x; i < 12 * 36; i += 256) {
        int r = top + i / 36 - 2, c = left + i % 36 - 2;
        if (r >= 0 && r < rows && c >= 0 && c < cols)
            tile[i / 36][i % 36] = in[r * cols + c];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0.0f;
    for (int j = 0; j < 25; j++)
        sum += tile[y + j / 5][x + j % 5];
    if (top + y < rows && left + x < cols)
        out[(top + y) * cols + left + x] = sum;
}
