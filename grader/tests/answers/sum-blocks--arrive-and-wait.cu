// expect: pass
// Seven warps only arrive at a named barrier, and the first waits there for them.
__global__ void sum_blocks(const float *x, float *partial, int n)
{
    __shared__ float sums[8];
    int me = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = i < n ? x[i] : 0.0f;
    for (int d = 16; d > 0; d /= 2)
        sum += __shfl_down_sync(~0u, sum, d);
    if (me % 32 == 0)
        sums[me / 32] = sum;
    __syncwarp();
    if (me >= 32) {
        asm volatile("bar.arrive 1, 256;" ::: "memory");
        return;
    }
    asm volatile("bar.sync 1, 256;" ::: "memory");
    if (me < 32) {
        sum = me < 8 ? sums[me] : 0.0f;
        for (int d = 4; d > 0; d /= 2)
            sum += __shfl_down_sync(~0u, sum, d);
        if (me == 0)
            partial[blockIdx.x] = sum;
    }
}
