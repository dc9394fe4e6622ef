// expect: fail
// The voting barrier is on the right of an &&, so threads with no column skip it.
// rule: CUDA programming guide, Synchronization Functions: a barrier in conditional code needs the same condition in the whole block.
__global__ void fix_the_barrier(const float *x, const float *a, float *y, int rows, int cols)
{
    __shared__ float tile[64];
    int me = threadIdx.x, col = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0.0f;
    for (int start = 0; start < rows; start += 64) {
        int count = min(64, rows - start);
        if (me < count)
            tile[me] = x[start + me];
        __syncthreads();
        if (col < cols)
            for (int i = 0; i < count; i++)
                sum += tile[i] * a[(start + i) * cols + col];
        bool more = col < cols && __syncthreads_or(start + 64 < rows);
        if (col < cols && !more)
            break;
    }
    if (col < cols)
        y[col] = sum;
}
