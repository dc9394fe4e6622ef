// expect: fail
// A helper falls off its end for spare threads, and its value is used.
// rule: C++17 [stmt.return]: flowing off the end of a function that returns a value is undefined.
__device__ bool has_element(int i, int n)
{
    if (i < n)
        return true;
}

__global__ void add(const float *a, const float *b, float *c, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (has_element(i, n))
        c[i] = a[i] + b[i];
}
