// expect: fail
// The fence before the count reaches only the block.
// rule: CUDA programming guide, Memory Fence Functions: __threadfence_block orders only a block.
__global__ void sum_open(const float *x, volatile float *partial, unsigned *done, float *result,
                         int n)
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
        __threadfence_block();
        is_last = atomicAdd(done, 1u) == gridDim.x - 1;
        __threadfence_block();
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
