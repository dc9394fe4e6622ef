// expect: fail
// The barriers follow the additions, so the first round has none before it.
// rule: CUDA programming guide, Synchronization Functions: sharing memory needs a barrier.
__global__ void dot_blocks(const float *x, const float *y, float *partial, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    float sum = 0.0f;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        sum += x[i] * y[i];
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        if (me < s)
            sums[me] += sums[me + s];
        __syncthreads();
    }
    if (me == 0)
        partial[blockIdx.x] = sums[0];
}
