// expect: fail
// Lane 0 reports the warp's count, but only when its own reading is above the limit.
// rule: the task's rule: both results are exact.
__global__ void fix_the_race(const int *x, int *count, int *largest, int limit, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    atomicMax(largest, x[i]);
    if (x[i] > limit) {
        unsigned peers = __activemask();
        if (threadIdx.x % 32 == 0)
            atomicAdd(count, __popc(peers));
    }
}
