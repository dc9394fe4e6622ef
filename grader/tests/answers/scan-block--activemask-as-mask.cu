// expect: fail
// Takes __activemask after a branch for the whole warp.
// rule: CUDA programming guide, Warp Vote Functions: __activemask does not make lanes converge.
__global__ void scan_block(const int *x, int *y, int n)
{
    __shared__ int totals[8];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int v = 0;
    if (i < n)
        v = x[i];
    for (int d = 1; d < 32; d *= 2) {
        int up = __shfl_up_sync(__activemask(), v, d);
        if (lane >= d)
            v += up;
    }
    if (lane == 31)
        totals[warp] = v;
    __syncthreads();
    for (int w = 0; w < warp; w++)
        v += totals[w];
    if (i < n)
        y[i] = v;
}
