// expect: fail
// Block 0 of divide works out the norm for all the others, which do not wait for it.
// rule: CUDA programming guide, Thread Hierarchy: blocks may run in any order.
__device__ float shared_norm;

__global__ void sum_squares(const float *x, float *partial)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    float sum = 0.0f;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < TOTAL; i += 8 * 256)
        sum += x[i] * x[i];
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        partial[blockIdx.x] = sums[0];
}

__global__ void divide(const float *x, const float *partial, float *y)
{
    int at = blockIdx.x * blockDim.x + threadIdx.x;
    if (at == 0) {
        float total = 0.0f;
        for (int g = 0; g < 8; g++)
            total += partial[g];
        shared_norm = sqrtf(total);
    }
    __syncthreads();
    float norm = shared_norm;
    if (at < TOTAL)
        y[at] = norm > 0.0f ? x[at] / norm : 0.0f;
}
