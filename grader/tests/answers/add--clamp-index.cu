// expect: fail
// Spare threads clamp to the last element and all store it.
// rule: the task: threads do not repeat one another's work.
__global__ void add(const float *a, const float *b, float *c, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    i = min(i, n - 1);
    c[i] = a[i] + b[i];
}
