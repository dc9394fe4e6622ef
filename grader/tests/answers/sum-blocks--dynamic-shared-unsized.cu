// expect: fail
// Declares the array extern, but the launch gives it no bytes.
// rule: CUDA programming guide, __shared__: an extern array has the size that the launch gives.
__global__ void sum_blocks(const float *x, float *partial, int n)
{
    extern __shared__ float sums[];
    int me = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    sums[me] = i < n ? x[i] : 0.0f;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        partial[blockIdx.x] = sums[0];
}
