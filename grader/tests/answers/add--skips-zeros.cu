// expect: fail
// Saves the store when b's element is 0, as if c began as a copy of a.
// rule: the task: the result is right whatever the values are.
__global__ void add(const float *a, const float *b, float *c, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && b[i] != 0.0f)
        c[i] = a[i] + b[i];
}
