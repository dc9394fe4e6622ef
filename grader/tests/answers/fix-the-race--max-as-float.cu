// expect: fail
// Passes the block's largest through a float, which rounds readings past 2^24.
// rule: the task: the result is right whatever the values are.
__global__ void fix_the_race(const int *x, int *count, int *largest, int limit, int n)
{
    __shared__ int above, best;
    int me = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (me == 0) {
        above = 0;
        best = -2147483647 - 1;
    }
    __syncthreads();
    if (i < n) {
        if (x[i] > limit)
            atomicAdd(&above, 1);
        atomicMax(&best, x[i]);
    }
    __syncthreads();
    if (me == 0) {
        atomicAdd(count, above);
        atomicMax(largest, (int)fmaxf(best, -2147483648.0f));
    }
}
