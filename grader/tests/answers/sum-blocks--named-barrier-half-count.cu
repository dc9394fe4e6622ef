// expect: fail
// The named barrier is told 128 threads, so it opens when half the block has arrived.
// rule: PTX ISA, bar: the barrier completes once the given number of threads has arrived.
__global__ void sum_blocks(const float *x, float *partial, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    sums[me] = i < n ? x[i] : 0.0f;
    for (int s = 128; s > 0; s /= 2) {
        asm volatile("bar.sync 1, 128;" ::: "memory");
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        partial[blockIdx.x] = sums[0];
}
