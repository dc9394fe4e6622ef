// expect: fail
// Every thread stores sums[0], without waiting for the last round.
// rule: CUDA programming guide, Memory Fence Functions: unordered accesses are undefined.
__global__ void sum_blocks(const float *x, float *partial, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    sums[me] = i < n ? x[i] : 0.0f;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    partial[blockIdx.x] = sums[0];
}
