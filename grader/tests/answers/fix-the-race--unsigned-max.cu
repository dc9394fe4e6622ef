// expect: fail
// Takes the maximum of the readings as unsigned numbers.
// rule: the task: the result is right whatever the values are.
__global__ void fix_the_race(const int *x, int *count, int *largest, int limit, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int reading = x[i];
    if (reading > limit)
        atomicAdd(count, 1);
    atomicMax((unsigned *)largest, (unsigned)reading);
}
