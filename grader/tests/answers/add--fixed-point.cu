// expect: fail
// Adds in fixed point with 16 bits of fraction.
// rule: the task: the result is right whatever the values are.
__global__ void add(const float *a, const float *b, float *c, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        c[i] = (__float2int_rn(a[i] * 65536.0f) + __float2int_rn(b[i] * 65536.0f)) / 65536.0f;
}
