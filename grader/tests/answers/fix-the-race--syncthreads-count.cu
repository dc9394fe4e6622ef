// expect: pass
// Counts a block's readings with __syncthreads_count.
__global__ void fix_the_race(const int *x, int *count, int *largest, int limit, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int above = __syncthreads_count(i < n && x[i] > limit);
    if (threadIdx.x == 0 && above)
        atomicAdd(count, above);
    if (i < n)
        atomicMax(largest, x[i]);
}
