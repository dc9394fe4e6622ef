// expect: pass
// Adds the earlier warps' totals with __reduce_add_sync.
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
    v += __reduce_add_sync(0xffffffffu, lane < warp ? totals[lane] : 0);
    if (i < n)
        y[i] = v;
}
