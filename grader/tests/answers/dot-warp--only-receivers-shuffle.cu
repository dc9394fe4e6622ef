// expect: fail
// Only the lanes that need a value make the shuffle.
// rule: CUDA programming guide, Warp Shuffle Functions: every lane in the mask must call.
__device__ float warp_sum(float v)
{
    for (int d = 16; d > 0; d /= 2)
        if (threadIdx.x % 32 < d)
            v += __shfl_down_sync(0xffffffffu, v, d);
    return v;
}

__global__ void dot_warp(const float *x, const float *y, float *partial, int n)
{
    __shared__ float sums[8];
    int me = threadIdx.x, lane = me % 32, warp = me / 32, i = blockIdx.x * blockDim.x + threadIdx.x;
    float v = warp_sum(i < n ? x[i] * y[i] : 0.0f);
    if (lane == 0)
        sums[warp] = v;
    __syncthreads();
    if (warp == 0) {
        v = warp_sum(lane < 8 ? sums[lane] : 0.0f);
        if (lane == 0)
            partial[blockIdx.x] = v;
    }
}
