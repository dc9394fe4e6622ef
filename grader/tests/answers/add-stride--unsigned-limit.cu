// expect: fail
// n - stride wraps round when the grid is larger than n, so the paired loop runs off the end.
// rule: the task's rule: nothing outside the arrays is touched.
__global__ void add_stride(const float *a, const float *b, float *c, int n)
{
    unsigned stride = gridDim.x * blockDim.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    for (; i < n - stride; i += 2 * stride) {
        c[i] = a[i] + b[i];
        c[i + stride] = a[i + stride] + b[i + stride];
    }
    if (i < n)
        c[i] = a[i] + b[i];
}
