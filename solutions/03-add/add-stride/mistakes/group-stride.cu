/* It steps by one block's threads, so the blocks tread on one another's elements.
 * Expect: wrong rule */
__global__ void add_stride(const float *a, const float *b, float *c, int n)
{
    int stride = blockDim.x;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        c[i] = a[i] + b[i];
}
