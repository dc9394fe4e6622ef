// expect: pass
// Each lane loads its neighbour's b and they swap by a shuffle in which all lanes take part.
__global__ void add(const float *a, const float *b, float *c, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, other = i ^ 1;
    float theirs = other < n ? b[other] : 0.0f;
    float mine = __shfl_xor_sync(~0u, theirs, 1);
    if (i < n)
        c[i] = a[i] + mine;
}
