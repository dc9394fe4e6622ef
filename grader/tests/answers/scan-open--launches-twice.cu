// expect: fail
// Launching twice settles two tiles, but later ones may still read a carry that is not final.
// rule: CUDA programming guide, Thread Hierarchy: blocks may run in any order.
__global__ void scan_open(const int *x, int *y, int n)
{
    __shared__ int totals[8];
    int me = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x, lane = me % 32;
    int sum = i < n ? x[i] : 0;
    for (int d = 1; d < 32; d *= 2) {
        int left = __shfl_up_sync(~0u, sum, d);
        if (lane >= d)
            sum += left;
    }
    if (lane == 31)
        totals[me / 32] = sum;
    __syncthreads();
    for (int w = 0; w < me / 32; w++)
        sum += totals[w];
    if (blockIdx.x > 0)
        sum += atomicAdd(&y[blockIdx.x * 256 - 1], 0);
    if (i < n)
        atomicExch(&y[i], sum);
}
