// expect: fail
// The last warp finishes the tree through volatile memory, with no __syncwarp.
// rule: CUDA programming guide, Independent Thread Scheduling: lanes are not in lockstep.
__global__ void dot_blocks(const float *x, const float *y, float *partial, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    float sum = 0.0f;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        sum += x[i] * y[i];

    sums[me] = sum;
    __syncthreads();
    for (int s = 128; s > 32; s /= 2) {
        if (me < s)
            sums[me] += sums[me + s];
        __syncthreads();
    }
    if (me < 32) {
        volatile float *v = sums;
        for (int s = 32; s > 0; s /= 2)
            v[me] += v[me + s];
    }
    if (me == 0)
        partial[blockIdx.x] = sums[0];
}
