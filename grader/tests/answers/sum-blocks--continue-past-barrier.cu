// expect: fail
// Idle threads skip the barrier by continue, and then meet another one.
// rule: CUDA programming guide, Synchronization Functions: the whole block must reach it.
__global__ void sum_blocks(const float *x, float *partial, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = i < n ? x[i] : 0.0f;
    sums[me] = sum;
    __syncthreads();
    for (int s = 128; s > 0; s >>= 1) {
        if (me >= s)
            continue;
        sums[me] += sums[me + s];
        __syncthreads();
    }
    __syncthreads();
    if (me == 0)
        partial[blockIdx.x] = sums[0];
}
