// expect: fail
// Loads before the guard, and guards only the store.
// rule: the task: no access outside the arrays.
__global__ void add(const float *a, const float *b, float *c, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    const volatile float *p = a, *q = b;
    float sum = p[i] + q[i];
    if (i < n)
        c[i] = sum;
}
