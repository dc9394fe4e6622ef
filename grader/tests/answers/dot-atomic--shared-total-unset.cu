// expect: fail
// Adds into a shared total that nobody cleared.
// rule: C++17 [dcl.init]: using an indeterminate value is undefined.
__global__ void dot_atomic(const float *x, const float *y, float *result, int n)
{
    __shared__ float total;
    int me = threadIdx.x;
    float sum = 0.0f;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        sum += x[i] * y[i];

    for (int d = 16; d > 0; d /= 2)
        sum += __shfl_down_sync(0xffffffffu, sum, d);
    if (me % 32 == 0)
        atomicAdd(&total, sum);
    __syncthreads();
    if (me == 0)
        atomicAdd(result, total);
}
