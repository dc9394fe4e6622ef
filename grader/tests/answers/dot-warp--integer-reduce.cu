// expect: fail
// Uses __reduce_add_sync, which takes integers and drops the fractions.
// rule: the task: the result is right whatever the values are.
__device__ float warp_sum(float v)
{
    return __reduce_add_sync(0xffffffffu, (int)v);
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
