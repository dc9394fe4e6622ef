// expect: pass
// The second step uses eight lanes, with a mask and a width to match.
__device__ float warp_sum(float v)
{
    for (int d = 16; d > 0; d /= 2)
        v += __shfl_down_sync(0xffffffffu, v, d);
    return v;
}

__global__ void dot_warp(const float *x, const float *y, float *partial, int n)
{
    __shared__ float sums[8];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    float v = i < n ? x[i] * y[i] : 0.0f;
    v = warp_sum(v);
    if (lane == 0)
        sums[warp] = v;
    __syncthreads();
    if (threadIdx.x < 8) {
        v = sums[lane];
        for (int d = 4; d > 0; d /= 2)
            v += __shfl_down_sync(0xffu, v, d, 8);
        if (lane == 0)
            partial[blockIdx.x] = v;
    }
}
