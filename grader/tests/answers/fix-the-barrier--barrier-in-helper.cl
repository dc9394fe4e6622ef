// expect: pass
// Fills the tile in a helper that holds both barriers.
#define TILE 64

void fill(__local float *tile, __global const float *from, int count)
{
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) < count)
        tile[get_local_id(0)] = from[get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
}

__kernel void fix_the_barrier(__global const float *x, __global const float *a, __global float *y,
                              int rows, int cols)
{
    __local float tile[TILE];
    int col = get_global_id(0);
    float sum = 0.0f;
    for (int start = 0; start < rows; start += TILE) {
        int count = min(TILE, rows - start);
        fill(tile, x + start, count);
        if (col < cols)
            for (int i = 0; i < count; i++)
                sum += tile[i] * a[(start + i) * cols + col];
    }
    if (col < cols)
        y[col] = sum;
}
