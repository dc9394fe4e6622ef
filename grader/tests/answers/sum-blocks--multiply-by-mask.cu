// expect: fail
// Spare threads read past the end, and multiply what they find by 0.
// rule: the task: no access outside the arrays.
__global__ void sum_blocks(const float *x, float *partial, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    sums[me] = x[i] * (i < n);
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        partial[blockIdx.x] = sums[0];
}
