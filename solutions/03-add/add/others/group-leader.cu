/* The first thread of each block adds the whole block's share, backwards. */
__global__ void add(const float *a, const float *b, float *c, int n)
{
    if (threadIdx.x != 0)
        return;
    int first = blockIdx.x * 256;
    for (int i = min(first + 256, n) - 1; i >= first; i--)
        c[i] = b[i] + a[i];
}
