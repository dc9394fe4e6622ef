// expect: fail
// Always adds a whole tile, with a's row clamped, so the last tile's stale words count.
// rule: the task: the result is right for every size that it allows.
#define TILE 64

__kernel void fix_the_barrier(__global const float *x, __global const float *a, __global float *y,
                              int rows, int cols)
{
    __local float tile[TILE];
    int me = get_local_id(0);
    int col = get_global_id(0);
    float sum = 0.0f;
    for (int start = 0; start < rows; start += TILE) {
        int count = min(TILE, rows - start);
        if (me < count)
            tile[me] = x[start + me];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (col < cols)
            for (int i = 0; i < (start ? TILE : count); i++)
                sum += tile[i] * a[min(start + i, rows - 1) * cols + col];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (col < cols)
        y[col] = sum;
}
