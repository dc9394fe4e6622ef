// expect: fail
// Each round's partner is loaded before the barrier, while it may still be written.
// rule: CUDA programming guide, Synchronization Functions: a write is visible to others only after the barrier.
__global__ void sum_blocks(const float *x, float *partial, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    sums[me] = i < n ? x[i] : 0.0f;
    __syncthreads();
    for (int s = 128; s > 0; s /= 2) {
        float partner = me < s ? sums[me + s] : 0.0f;
        __syncthreads();
        if (me < s)
            sums[me] += partner;
    }
    if (me == 0)
        partial[blockIdx.x] = sums[0];
}
