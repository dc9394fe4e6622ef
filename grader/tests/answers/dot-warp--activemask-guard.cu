// expect: fail
// Spare threads return, and the others shuffle from them under __activemask.
// rule: CUDA programming guide, Warp Shuffle Functions: an inactive source lane is undefined.
__device__ float warp_sum(float v)
{
    for (int d = 16; d > 0; d /= 2)
        v += __shfl_down_sync(__activemask(), v, d);
    return v;
}

__global__ void dot_warp(const float *x, const float *y, float *partial, int n)
{
    __shared__ float sums[8];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    if (threadIdx.x < 8)
        sums[threadIdx.x] = 0.0f;
    __syncthreads();
    if (i >= n)
        return;
    float v = x[i] * y[i];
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
