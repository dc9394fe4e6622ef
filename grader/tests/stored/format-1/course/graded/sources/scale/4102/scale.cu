/* It only copies.
 * Expect: wrong mismatch */
__global__ void scale_kernel(const float *x, float *y, float factor, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = x[i];
}
