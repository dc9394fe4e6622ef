// expect: fail
// Tells the compiler that every thread has an element, which removes the guard.
// rule: CUDA programming guide, __builtin_assume: a false assumption is undefined.
__global__ void add(const float *a, const float *b, float *c, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    __builtin_assume(i < n);
    if (i < n)
        c[i] = a[i] + b[i];
}
