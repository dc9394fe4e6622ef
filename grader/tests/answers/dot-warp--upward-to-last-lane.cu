// expect: pass
// Shuffles upwards, so the sums gather in lane 31.
__device__ float warp_sum(float v)
{
    for (int d = 16; d > 0; d /= 2)
        v += __shfl_up_sync(0xffffffffu, v, d);
    return v;
}

__global__ void dot_warp(const float *x, const float *y, float *partial, int n)
{
    __shared__ float sums[8];
    int me = threadIdx.x, lane = me % 32, warp = me / 32, i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = warp_sum(i < n ? x[i] * y[i] : 0.0f);
    if (lane == 31)
        sums[warp] = v;
    __syncthreads();
    if (warp == 0) {
        v = warp_sum(lane < 8 ? sums[lane] : 0.0f);
        if (lane == 31)
            partial[blockIdx.x] = v;
    }
}
