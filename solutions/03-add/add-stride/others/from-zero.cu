/* Builds each sum in two additions, in the output itself. */
__global__ void add_stride(const float *a, const float *b, float *c, int n)
{
    size_t threads = (size_t)gridDim.x * blockDim.x;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += threads) {
        c[i] = 0;
        c[i] += a[i];
        c[i] += b[i];
    }
}
