// expect: fail
// Builds the mask as (1 << lanes) - 1, which is undefined for 32 lanes.
// rule: C++17 [expr.shift]: a shift by the type's width or more is undefined.
__device__ float warp_sum(float v)
{
    unsigned mask = (1u << min(warpSize, (int)blockDim.x)) - 1;
    for (int d = 16; d > 0; d /= 2)
        v += __shfl_down_sync(mask, v, d);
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
    if (warp == 0) {
        v = warp_sum(lane < 8 ? sums[lane] : 0.0f);
        if (lane == 0)
            partial[blockIdx.x] = v;
    }
}
