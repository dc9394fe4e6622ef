// expect: fail
// Works out the index in float, which skips elements past 2^24.
// rule: the task: the result is right for every size that it allows.
__global__ void add(const float *a, const float *b, float *c, int n)
{
    int i = fmaf(blockIdx.x, blockDim.x, threadIdx.x);
    if (i < n)
        c[i] = a[i] + b[i];
}
