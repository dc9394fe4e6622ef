// expect: pass
// The vote in the barrier also ends the loop.
__global__ void sum_blocks(const float *x, float *partial, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = i < n ? x[i] : 0.0f;
    sums[me] = sum;
    for (int s = 128; __syncthreads_or(me < s); s >>= 1)
        if (me < s)
            sums[me] += sums[me + s];
    if (me == 0)
        partial[blockIdx.x] = sums[0];
}
