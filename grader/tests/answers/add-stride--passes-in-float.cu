// expect: fail
// The number of passes is worked out in float, which can lose the last element of n = 2^24 + 1.
// rule: the task's rule: c is right for any n from 1 to 2^26.
__global__ void add_stride(const float *a, const float *b, float *c, int n)
{
    int stride = gridDim.x * blockDim.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    int passes = (int)ceilf((float)n / stride);
    for (int p = 0; p < passes; p++, i += stride)
        if (i < n)
            c[i] = a[i] + b[i];
}
