// expect: fail
// Passes the warps' totals through __mul24, which keeps only 24 bits.
// rule: CUDA Math API, __mul24: only the low 24 bits of each operand count.
__global__ void scan_block(const int *x, int *y, int n)
{
    __shared__ int totals[8];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int v = i < n ? x[i] : 0;
    for (int d = 1; d < 32; d *= 2) {
        int up = __shfl_up_sync(0xffffffffu, v, d);
        if (lane >= d)
            v += up;
    }
    if (lane == 31)
        totals[warp] = v;
    __syncthreads();
    for (int w = 0; w < 8; w++)
        v += __mul24(totals[w], w < warp);
    if (i < n)
        y[i] = v;
}
