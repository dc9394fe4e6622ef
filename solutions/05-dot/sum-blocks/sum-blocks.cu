/* Sums by block: a tree in shared memory.
 *
 * Result:  partial[g] is the sum of block g's slice of x.
 * Launch:  GROUP threads in a block; n is rounded up to whole blocks.
 * Cost:    log2(GROUP) rounds. The threads still at work are neighbours, so whole warps
 *          drop out and no two lanes share a bank. */
#define GROUP 256 /* a power of two */

__global__ void sum_blocks(const float *x, float *partial, int n)
{
    __shared__ float sums[GROUP];
    int me = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;

    /* Pad rather than return: the others will read this element. */
    sums[me] = i < n ? x[i] : 0.0f;
    for (int stride = GROUP / 2; stride > 0; stride /= 2) {
        __syncthreads(); /* wait for the previous round's writes */
        if (me < stride)
            sums[me] += sums[me + stride];
    }
    if (me == 0)
        partial[blockIdx.x] = sums[0];
}
