// expect: fail
// The warps add into partial, which thread 0 clears with no barrier after it.
// rule: CUDA programming guide, Memory Fence Functions: unordered accesses are undefined.
__global__ void dot_blocks(const float *x, const float *y, float *partial, int n)
{
    int me = threadIdx.x;
    float sum = 0.0f;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        sum += x[i] * y[i];

    if (me == 0)
        partial[blockIdx.x] = 0.0f;
    for (int d = 16; d > 0; d /= 2)
        sum += __shfl_down_sync(0xffffffffu, sum, d);
    if (me % 32 == 0)
        atomicAdd(&partial[blockIdx.x], sum);
}
