// expect: fail
// Only the lanes that add call the shuffle, with a full mask.
// rule: CUDA programming guide, Warp Shuffle Functions: the mask must match the calling lanes.
__global__ void scan_block(const int *x, int *y, int n)
{
    __shared__ int totals[8];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int v = i < n ? x[i] : 0;
    for (int d = 1; d < 32; d *= 2) {
        if (lane >= d)
            v += __shfl_up_sync(0xffffffffu, v, d);
    }
    if (lane == 31)
        totals[warp] = v;
    __syncthreads();
    for (int w = 0; w < warp; w++)
        v += totals[w];
    if (i < n)
        y[i] = v;
}
