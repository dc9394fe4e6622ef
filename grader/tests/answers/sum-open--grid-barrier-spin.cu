// expect: fail
// All the blocks spin until the others arrive, which hangs when they do not all fit at once.
// rule: CUDA programming guide, Thread Hierarchy: blocks may run in any order.
__global__ void sum_open(const float *x, float *out, int n)
{
    __shared__ float sums[256];
    static __device__ unsigned arrived;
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
    if (me == 0) {
        out[blockIdx.x] = sums[0];
        __threadfence();
        atomicInc(&arrived, gridDim.x - 1);
        while (atomicAdd(&arrived, 0u) != 0) {
        }
    }
}
