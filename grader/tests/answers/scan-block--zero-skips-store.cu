// expect: fail
// A sum of zero is not stored, so an older value is read in its place.
// rule: the task: y is exact; values may be negative.
__global__ void scan_block(const int *x, int *y, int n)
{
    __shared__ int sums[2][256];
    int me = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x, side = 0;
    int v = i < n ? x[i] : 0;
    sums[0][me] = sums[1][me] = 0;
    for (int reach = 1; reach < 256; reach *= 2, side ^= 1) {
        if (v != 0)
            sums[side][me] = v;
        __syncthreads();
        if (me >= reach)
            v += sums[side][me - reach];
    }
    if (i < n)
        y[i] = v;
}
