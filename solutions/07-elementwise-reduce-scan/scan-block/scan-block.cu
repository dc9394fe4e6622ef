/* Inclusive scan within each block, by doubling (Hillis and Steele).
 *
 * Result:  y[i] is the sum of its block's slice of x, up to and including x[i].
 * Launch:  GROUP threads in a block; n is rounded up to whole blocks.
 * Cost:    log2(GROUP) rounds. Two rows take turns, so a round needs only one barrier. */
#define GROUP 256

__global__ void scan_block(const int *x, int *y, int n)
{
    __shared__ int sums[2][GROUP];
    int me = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;

    /* Pad rather than return: the others will read this element. */
    int sum = i < n ? x[i] : 0;
    int row = 0;
    for (int reach = 1; reach < GROUP; reach *= 2) {
        sums[row][me] = sum;
        __syncthreads(); /* wait for this round's row to be full */
        if (me >= reach)
            sum += sums[row][me - reach];
        row = 1 - row;
    }
    if (i < n)
        y[i] = sum;
}
