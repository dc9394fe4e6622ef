// expect: fail
// Low lanes get their own value back from the shuffle, and add it.
// rule: the task: the result is right whatever the values are.
__global__ void scan_block(const int *x, int *y, int n)
{
    __shared__ int totals[8];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int v = i < n ? x[i] : 0;
    for (int d = 1; d < 32; d *= 2) {
        int up = __shfl_up_sync(0xffffffffu, v, d);
        if (threadIdx.x >= d)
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
