// expect: fail
// Unrolls by two, and tests only the first of each pair.
// rule: the task: no access outside the arrays.
__global__ void add_stride(const float *a, const float *b, float *c, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    int step = gridDim.x * blockDim.x;
    for (long long i = id; i < n; i += 2 * step) {
        c[i] = a[i] + b[i];
        if (n > step)
            c[i + step] = a[i + step] + b[i + step];
    }
}
