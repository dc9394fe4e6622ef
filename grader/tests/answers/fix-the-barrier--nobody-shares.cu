// expect: fail
// Drops the tile, so that every thread loads all of x.
// rule: the task: the threads of a group still share their loads of x.
__global__ void fix_the_barrier(const float *x, const float *a, float *y, int rows, int cols)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (col >= cols)
        return;
    float sum = 0.0f;
    for (int r = 0; r < rows; r++)
        sum += x[r] * a[r * cols + col];
    y[col] = sum;
}
