// expect: pass
// The last warp to arrive, found with a fence and a shared counter, adds up the warps' sums.
__global__ void dot_atomic(const float *x, const float *y, float *result, int n)
{
    __shared__ volatile float sums[8];
    __shared__ unsigned arrived;
    int me = threadIdx.x;
    if (me == 0)
        arrived = 0;
    __syncthreads();
    float sum = 0.0f;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        sum += x[i] * y[i];
    for (int d = 16; d > 0; d /= 2)
        sum += __shfl_down_sync(~0u, sum, d);
    if (me % 32 == 0) {
        sums[me / 32] = sum;
        __threadfence_block();
        if (atomicAdd(&arrived, 1u) == 7) {
            __threadfence_block();
            float total = 0.0f;
            for (int w = 0; w < 8; w++)
                total += sums[w];
            atomicAdd(result, total);
        }
    }
}
