// expect: pass
// Uses Brent and Kung's two sweeps.
__global__ void scan_block(const int *x, int *y, int n)
{
    __shared__ int sums[256];
    int me = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    sums[me] = i < n ? x[i] : 0;
    for (int d = 1; d < 256; d *= 2) {
        __syncthreads();
        int at = (me + 1) * 2 * d - 1;
        if (at < 256)
            sums[at] += sums[at - d];
    }
    for (int d = 64; d > 0; d /= 2) {
        __syncthreads();
        int at = (me + 1) * 2 * d - 1;
        if (at + d < 256)
            sums[at + d] += sums[at];
    }
    __syncthreads();
    if (i < n)
        y[i] = sums[me];
}
