// expect: pass
// Each warp adds its own sum, with no shared memory.
__global__ void dot_atomic(const float *x, const float *y, float *result, int n)
{
    int me = threadIdx.x;
    float sum = 0.0f;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        sum += x[i] * y[i];

    for (int d = 1; d < 32; d *= 2)
        sum += __shfl_xor_sync(~0u, sum, d);
    if (me % warpSize == 0)
        atomicAdd(result, sum);
}
