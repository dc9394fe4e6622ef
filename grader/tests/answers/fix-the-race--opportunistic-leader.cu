// expect: pass
// Whichever lanes are together elect their lowest, which adds for them all.
__global__ void fix_the_race(const int *x, int *count, int *largest, int limit, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int reading = x[i];
    if (reading > limit) {
        unsigned peers = __activemask();
        if (threadIdx.x % 32 == __ffs(peers) - 1)
            atomicAdd(count, __popc(peers));
    }
    atomicMax(largest, reading);
}
