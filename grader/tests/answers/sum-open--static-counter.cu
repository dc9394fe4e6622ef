// expect: fail
// Counts in a global variable that is never reset, so a second call finds no last block.
// rule: the task: the sum is right, each time that the function is called.
__device__ unsigned finished = 0;

__global__ void sum_open(const float *x, volatile float *partial, float *result, int n)
{
    __shared__ float sums[256];
    __shared__ int is_last;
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
        partial[blockIdx.x] = sums[0];
        __threadfence();
        is_last = atomicAdd(&finished, 1u) == gridDim.x - 1;
        __threadfence();
    }
    __syncthreads();
    if (!is_last)
        return;

    sum = 0.0f;
    for (int g = me; g < gridDim.x; g += 256)
        sum += partial[g];
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        result[0] = sums[0];
}
