// expect: fail
// Strides by the block, so blocks repeat each other's sums.
// rule: the task: each element is added once.
__global__ void add_stride(const float *a, const float *b, float *c, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    int step = blockDim.x;
    for (long long i = id; i < n; i += step)
        c[i] = a[i] + b[i];
}
