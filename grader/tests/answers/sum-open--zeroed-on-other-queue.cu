// expect: fail
// The result is zeroed on the device's queue, while the kernel runs on another.
// rule: docs/runtime.md: commands on two queues are not ordered.
__global__ void sum_open(const float *x, float *result, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    float sum = 0.0f;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        sum += x[i];
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        atomicAdd(result, sums[0]);
}
