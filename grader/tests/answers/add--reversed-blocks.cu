// expect: pass
// The blocks take their stretches from the far end.
__global__ void add(const float *a, const float *b, float *c, int n)
{
    int i = (gridDim.x - 1 - blockIdx.x) * blockDim.x + (threadIdx.x ^ 31);
    if (i < n)
        c[i] = a[i] + b[i];
}
