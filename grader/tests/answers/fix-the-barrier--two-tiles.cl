// expect: pass
// Alternates two tiles, so one barrier in each trip is enough.
#define TILE 64

__kernel void fix_the_barrier(__global const float *x, __global const float *a, __global float *y,
                              int rows, int cols)
{
    __local float tiles[2][TILE];
    int me = get_local_id(0);
    int col = get_global_id(0);
    float sum = 0.0f;
    for (int start = 0; start < rows; start += TILE) {
        __local float *tile = tiles[start / TILE % 2];
        int count = min(TILE, rows - start);
        if (me < count)
            tile[me] = x[start + me];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (col < cols)
            for (int i = 0; i < count; i++)
                sum += tile[i] * a[(start + i) * cols + col];
    }
    if (col < cols)
        y[col] = sum;
}
