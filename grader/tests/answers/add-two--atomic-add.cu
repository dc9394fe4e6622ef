// expect: pass
// Adds with atomicAdd, which is needless but right.
__global__ void add_two(float *x, long long n)
{
    long long step = (long long)gridDim.x * blockDim.x;
    for (long long i = (long long)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += step)
        atomicAdd(x + i, 2.0f);
}
