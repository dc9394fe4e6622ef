// expect: fail
// Warps with no elements leave without setting their slot.
// rule: the task's rule: no unset value.
__global__ void dot_warp(const float *x, const float *y, float *partial, int n)
{
    __shared__ float sums[8];
    int me = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = i < n ? x[i] * y[i] : 0.0f;
    if (i - me % 32 >= n)
        return;
    for (int d = 16; d > 0; d /= 2)
        sum += __shfl_down_sync(~0u, sum, d);
    if (me % 32 == 0)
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
