// expect: fail
// The saturating intrinsic clamps to [0, 1], not to the range of a float.
// rule: the task: the result is right for any finite input.
__global__ void add(const float *a, const float *b, float *c, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        c[i] = __saturatef(a[i] + b[i]);
}
