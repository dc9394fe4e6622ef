/* A whole scan: the two kernels that go before and after the scan of the tiles' totals.
 *
 * Launch:  for both, a block of GROUP threads for each tile of GROUP elements.
 * Cost:    each reads and writes the array once, so together they cost two copies. */
#define GROUP 256

/* A thread reads only the element that it writes, so x and y may be the same buffer. */
__global__ void scan_tiles(const int *x, int *y, int *totals, int n)
{
    __shared__ int sums[2][GROUP];
    int me = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;

    int sum = i < n ? x[i] : 0;
    for (int reach = 1, row = 0; reach < GROUP; reach *= 2, row = 1 - row) {
        sums[row][me] = sum;
        __syncthreads(); /* wait for this round's row to be full */
        if (me >= reach)
            sum += sums[row][me - reach];
    }
    if (i < n)
        y[i] = sum;
    if (me == GROUP - 1) /* spare threads brought zeros, so this holds in the last tile too */
        totals[blockIdx.x] = sum;
}

/* By now totals[g] is the sum of tiles 0 to g. */
__global__ void add_earlier(int *y, const int *totals, int n)
{
    int tile = blockIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (tile > 0 && i < n)
        y[i] += totals[tile - 1];
}
