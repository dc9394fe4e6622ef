// expect: fail
// Reads its neighbour's sum while the neighbour changes it.
// rule: CUDA programming guide, Memory Fence Functions: unordered accesses are undefined.
__global__ void scan_block(const int *x, int *y, int n)
{
    __shared__ int sums[256];
    int me = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    sums[me] = i < n ? x[i] : 0;
    for (int reach = 1; reach < 256; reach *= 2) {
        __syncthreads();
        int left = me >= reach ? sums[me - reach] : 0;
        sums[me] += left;
    }
    if (i < n)
        y[i] = sums[me];
}
