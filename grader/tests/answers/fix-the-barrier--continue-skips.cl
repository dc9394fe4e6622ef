// expect: fail
// A thread with no column skips the rest of the trip, and the second barrier with it.
// rule: OpenCL C 1.2, 6.12.8: every work-item of the group must meet the same barrier.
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
        if (col >= cols)
            continue;
        for (int i = 0; i < count; i++)
            sum += tile[i] * a[(start + i) * cols + col];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (col < cols)
        y[col] = sum;
}
