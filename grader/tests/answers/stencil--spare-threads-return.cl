// expect: fail
// Threads with no element return before they have helped to load the tile.
// rule: OpenCL C 1.2, 6.12.8: every work-item of the group must meet the same barrier.
__kernel void stencil(__global const float *in, __global float *out, int rows, int cols)
{
    __local float tile[12][36];
    int tx = get_local_id(0), ty = get_local_id(1);
    int left = get_group_id(0) * 32, top = get_group_id(1) * 8;
    if (top + ty >= rows)
        return;
    for (int e = ty * 32 + tx; e < 12 * 36; e += 256) {
        int r = top + e / 36 - 2, c = left + e % 36 - 2;
        tile[e / 36][e % 36] = r >= 0 && r < rows && c >= 0 && c < cols ? in[r * cols + c] : 0.0f;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    float sum = 0.0f;
    for (int dy = 0; dy < 5; dy++)
        for (int dx = 0; dx < 5; dx++)
            sum += tile[ty + dy][tx + dx];
    if (top + ty < rows && left + tx < cols)
        out[(top + ty) * cols + left + tx] = sum;
}
