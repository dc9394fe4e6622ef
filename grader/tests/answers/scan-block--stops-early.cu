// expect: fail
// The rounds stop once a round adds nothing positive, though values may be negative.
// rule: the task's rule: y is exact.
__global__ void scan_block(const int *x, int *y, int n)
{
    __shared__ int sums[256];
    int me = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x;
    int sum = i < n ? x[i] : 0;
    for (int reach = 1; reach < 256; reach *= 2) {
        sums[me] = sum;
        __syncthreads();
        int left = me >= reach ? sums[me - reach] : 0;
        sum += left;
        if (!__syncthreads_or(left > 0))
            break;
    }
    if (i < n)
        y[i] = sum;
}
