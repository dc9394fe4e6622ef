// expect: pass
// The closing barrier also votes on whether any rows are left.
__global__ void fix_the_barrier(const float *x, const float *a, float *y, int rows, int cols)
{
    __shared__ float tile[64];
    int me = threadIdx.x, col = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0.0f;
    int start = 0;
    do {
        int count = min(64, rows - start);
        if (me < count)
            tile[me] = x[start + me];
        __syncthreads();
        if (col < cols)
            for (int i = 0; i < count; i++)
                sum += tile[i] * a[(start + i) * cols + col];
        start += 64;
    } while (__syncthreads_or(start + me < rows));
    if (col < cols)
        y[col] = sum;
}
