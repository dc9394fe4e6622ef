// expect: fail
// The last block halves its own count, which drops an element whenever that is odd.
// rule: the task: the result is right for any size from 1 up.
__global__ void sum_blocks(const float *x, float *partial, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = i < n ? x[i] : 0.0f;
    sums[me] = sum;
    for (int s = min(256, n - (int)blockIdx.x * 256) / 2; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        partial[blockIdx.x] = sums[0];
}
