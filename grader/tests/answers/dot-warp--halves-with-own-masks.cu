// expect: pass
// Each half of a warp shuffles under its own mask before the halves are joined.
__global__ void dot_warp(const float *x, const float *y, float *partial, int n)
{
    __shared__ float sums[8];
    int me = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = i < n ? x[i] * y[i] : 0.0f;
    unsigned mask = me & 16 ? 0xffff0000u : 0x0000ffffu;
    for (int d = 8; d > 0; d /= 2)
        sum += __shfl_xor_sync(mask, sum, d, 16);
    sum += __shfl_xor_sync(~0u, sum, 16);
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
