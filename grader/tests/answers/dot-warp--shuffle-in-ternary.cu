// expect: fail
// The shuffle sits in a conditional expression, which only the low lanes evaluate.
// rule: CUDA programming guide, Warp Shuffle Functions: the mask must match the calling lanes.
__device__ float warp_sum(float v)
{
    for (int d = 16; d > 0; d /= 2)
        v += threadIdx.x % 32 < d ? __shfl_down_sync(0xffffffffu, v, d) : 0.0f;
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
