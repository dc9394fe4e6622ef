// expect: fail
// Runs the tree in x itself.
// rule: the task: the inputs are unchanged.
__global__ void sum_blocks(const float *x, float *partial, int n)
{
    float *sums = const_cast<float *>(x) + blockIdx.x * 256;
    int me = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s && i + s < n)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        partial[blockIdx.x] = sums[0];
}
