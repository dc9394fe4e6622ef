// expect: fail
// After shuffling down only lane 0 has the total, yet all lanes store to the warp's slot.
// rule: CUDA programming guide, Shared Memory: which of several different writes to one word wins is undefined.
__global__ void dot_warp(const float *x, const float *y, float *partial, int n)
{
    __shared__ float sums[8];
    int me = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = i < n ? x[i] * y[i] : 0.0f;
    for (int d = 16; d > 0; d /= 2)
        sum += __shfl_down_sync(~0u, sum, d);
    sums[me / 32] = sum;
    __syncthreads();
    if (me < 32) {
        sum = me < 8 ? sums[me] : 0.0f;
        for (int d = 4; d > 0; d /= 2)
            sum += __shfl_down_sync(~0u, sum, d);
        if (me == 0)
            partial[blockIdx.x] = sum;
    }
}
