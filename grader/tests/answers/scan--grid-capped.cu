// expect: fail
// Caps the second kernel's grid at 65,535 blocks.
// rule: the task: the result is right for every size that it allows.
__global__ void scan_tiles(const int *x, int *y, int *totals, int n)
{
    __shared__ unsigned sums[256];
    int me = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    sums[me] = i < n ? x[i] : 0;
    for (int reach = 1; reach < 256; reach *= 2) {
        __syncthreads();
        unsigned left = me >= reach ? sums[me - reach] : 0;
        __syncthreads();
        sums[me] += left;
    }
    if (i < n)
        y[i] = sums[me];
    if (me == 255)
        totals[blockIdx.x] = sums[me];
}

__global__ void add_earlier(int *y, const int *totals, int n)
{
    int at = blockIdx.x * blockDim.x + threadIdx.x;
    if (blockIdx.x > 0 && at < n)
        y[at] += (unsigned)totals[blockIdx.x - 1];
}
