// expect: fail
// Spare lanes bring the limit, which is not counted but may be larger than every reading.
// rule: the task's rule: both results are exact.
__global__ void fix_the_race(const int *x, int *count, int *largest, int limit, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int reading = i < n ? x[i] : limit;
    int above = __popc(__ballot_sync(~0u, reading > limit));
    int best = __reduce_max_sync(~0u, reading);
    if (threadIdx.x % 32 == 0) {
        atomicAdd(count, above);
        atomicMax(largest, best);
    }
}
