// expect: fail
// The launch bounds forbid blocks of more than 256 threads.
// rule: CUDA programming guide, Launch Bounds: a launch with more threads than the bound fails.
__global__ void __launch_bounds__(256) add_stride(const float *a, const float *b, float *c, int n)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        c[i] = a[i] + b[i];
}
