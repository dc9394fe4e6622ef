// expect: fail
// Block 0 zeroes the result by an exchange, perhaps after other blocks have added to it.
// rule: CUDA programming guide, Thread Hierarchy: blocks may run in any order.
__global__ void sum_open(const float *x, float *result, int n)
{
    if (blockIdx.x * blockDim.x + threadIdx.x == 0) {
        atomicExch(result, 0.0f);
        __threadfence();
    }
    __shared__ float sums[256];
    int me = threadIdx.x;
    float sum = 0.0f;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        sum += x[i];
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        atomicAdd(result, sums[0]);
}
