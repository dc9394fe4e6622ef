// expect: fail
// Only threads that have an element of their own fetch a second value, so a ragged group's halo is unset.
// rule: the task's rule: out is right for any sizes from 1 up.
__kernel void stencil(__global const float *in, __global float *out, int rows, int cols)
{
    __local float tile[12][36];
    int tx = get_local_id(0), ty = get_local_id(1);
    int left = (int)get_group_id(0) * 32 - 2, top = (int)get_group_id(1) * 8 - 2;
    int col = left + 2 + tx, row = top + 2 + ty;
    for (int j = ty * 32 + tx; j < 432; j += 256) {
        if (j >= 256 && col >= cols)
            break;
        int r = top + j / 36, s = left + j % 36;
        tile[j / 36][j % 36] = r >= 0 && r < rows && s >= 0 && s < cols ? in[r * cols + s] : 0.0f;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0.0f;
    for (int r = 0; r < 5; r++)
        for (int s = 0; s < 5; s++)
            sum += tile[ty + r][tx + s];
    if (row < rows && col < cols)
        out[row * cols + col] = sum;
}
