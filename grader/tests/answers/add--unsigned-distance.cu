// expect: fail
// The difference is unsigned, so it is never below zero and no spare thread leaves.
// rule: the task's rule: nothing outside the arrays is touched.
__global__ void add(const float *a, const float *b, float *c, int n)
{
    auto i = blockIdx.x * blockDim.x + threadIdx.x;
    auto after_me = n - 1 - i;
    if (after_me < 0)
        return;
    c[i] = a[i] + b[i];
}
