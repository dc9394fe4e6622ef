// expect: fail
// Finds its chunk from id * n in an int, which overflows on large inputs.
// rule: C++17 [expr]/4: signed overflow is undefined.
__global__ void add_stride(const float *a, const float *b, float *c, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    int step = gridDim.x * blockDim.x;
    for (int i = id * n / step; i < (id + 1) * n / step; i++)
        c[i] = a[i] + b[i];
}
