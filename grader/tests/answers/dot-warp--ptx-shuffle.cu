// expect: pass
// The butterfly is written in PTX.
__device__ float warp_sum(float v)
{
    for (int d = 1; d < 32; d *= 2) {
        float other;
        asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, 0xffffffff;"
                     : "=f"(other)
                     : "f"(v), "r"(d));
        v += other;
    }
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
