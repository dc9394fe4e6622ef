// expect: fail
// The first block zeroes the result while others may already be adding.
// rule: CUDA programming guide, Thread Hierarchy: blocks may run in any order.
__global__ void dot_atomic(const float *x, const float *y, float *result, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    if (blockIdx.x == 0 && me == 0)
        result[0] = 0.0f;
    float sum = 0.0f;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        sum += x[i] * y[i];

    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        atomicAdd(result, sums[0]);
}
