// expect: fail
// The first warp reads 32 slots, of which only eight were set.
// rule: C++17 [dcl.init]: using an indeterminate value is undefined.
__device__ float warp_sum(float v)
{
    for (int d = 16; d > 0; d /= 2)
        v += __shfl_down_sync(0xffffffffu, v, d);
    return v;
}

__global__ void dot_warp(const float *x, const float *y, float *partial, int n)
{
    __shared__ float sums[32];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    float v = i < n ? x[i] * y[i] : 0.0f;
    v = warp_sum(v);
    if (lane == 0)
        sums[warp] = v;
    __syncthreads();
    if (warp == 0) {
        v = warp_sum(sums[lane]);
        if (lane == 0)
            partial[blockIdx.x] = v;
    }
}
