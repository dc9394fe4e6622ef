// expect: fail
// limit + 1 overflows when the limit is the highest int.
// rule: C++17 [expr]/4: signed overflow is undefined.
__global__ void fix_the_race(const int *x, int *count, int *largest, int limit, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    unsigned span = 2147483647u - (unsigned)(limit + 1);
    if ((unsigned)x[i] - (unsigned)(limit + 1) <= span)
        atomicAdd(count, 1);
    atomicMax(largest, x[i]);
}
