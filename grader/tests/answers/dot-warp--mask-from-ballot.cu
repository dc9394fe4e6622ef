// expect: pass
// Lanes with elements shuffle under a ballot's mask, and ignore lanes that have none.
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
    unsigned mask = __ballot_sync(0xffffffffu, i < n);
    int live = __popc(mask);
    float v = 0.0f;
    if (i < n) {
        v = x[i] * y[i];
        for (int d = 16; d > 0; d /= 2) {
            bool has = lane + d < live;
            float other = __shfl_sync(mask, v, has ? lane + d : lane);
            if (has)
                v += other;
        }
    }
    if (lane == 0)
        sums[warp] = v;
    __syncthreads();
    if (warp == 0) {
        v = warp_sum(lane < 8 ? sums[lane] : 0.0f);
        if (lane == 0)
            partial[blockIdx.x] = v;
    }
}
