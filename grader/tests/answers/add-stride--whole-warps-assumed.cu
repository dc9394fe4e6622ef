// expect: fail
// Deals the work out by warps, as if every block were made of whole ones.
// rule: the task: c is right for any 1-D grid.
__global__ void add_stride(const float *a, const float *b, float *c, int n)
{
    int width = blockDim.x < 32 ? blockDim.x : blockDim.x / 32 * 32;
    int id = blockIdx.x * width + threadIdx.x;
    int step = gridDim.x * width;
    for (long long i = id; i < n; i += step)
        c[i] = a[i] + b[i];
}
