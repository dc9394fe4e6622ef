// expect: fail
// Warps take their offsets from an atomic counter, in whatever order they arrive.
// rule: CUDA programming guide, Atomic Functions: no order between threads is promised.
__global__ void scan_block(const int *x, int *y, int n)
{
    __shared__ int total;
    int me = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x, lane = me % 32;
    int sum = i < n ? x[i] : 0;
    if (me == 0)
        total = 0;
    __syncthreads();
    for (int d = 1; d < 32; d *= 2) {
        int left = __shfl_up_sync(~0u, sum, d);
        if (lane >= d)
            sum += left;
    }
    int offset = 0;
    if (lane == 31)
        offset = atomicAdd(&total, sum);
    offset = __shfl_sync(~0u, offset, 31);
    if (i < n)
        y[i] = sum + offset;
}
