// expect: fail
// Counts with atomicInc, whose second argument is where it wraps to 0.
// rule: the task: the result is right for every size that it allows.
__global__ void fix_the_race(const int *x, int *count, int *largest, int limit, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int reading = x[i];
    if (reading > limit)
        atomicInc((unsigned *)count, 0xffff);
    atomicMax(largest, reading);
}
