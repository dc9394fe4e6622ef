// expect: pass
// Each warp reduces in one instruction, and spare lanes bring the lowest int.
__global__ void fix_the_race(const int *x, int *count, int *largest, int limit, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int v = i < n ? x[i] : -2147483647 - 1;
    int above = __reduce_add_sync(~0u, (int)(v > limit));
    int best = __reduce_max_sync(~0u, v);
    if (threadIdx.x % 32 == 0) {
        atomicAdd(count, above);
        atomicMax(largest, best);
    }
}
