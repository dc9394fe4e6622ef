// expect: pass
// Counts with a ballot, and finds each warp's largest with __reduce_max_sync.
__global__ void fix_the_race(const int *x, int *count, int *largest, int limit, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int reading = i < n ? x[i] : -2147483647 - 1;
    int above = __popc(__ballot_sync(0xffffffffu, i < n && reading > limit));
    int best = __reduce_max_sync(0xffffffffu, reading);
    if (threadIdx.x % 32 == 0) {
        atomicAdd(count, above);
        atomicMax(largest, best);
    }
}
