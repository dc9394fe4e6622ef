/* Dot product, step 3: a tree in each group.
 *
 * Change:  step 2 made an atomic addition for each element; this makes one for each group.
 * Launch:  one thread for each element, GROUP in a group; total[0] starts at zero.
 * Cost:    log2(GROUP) rounds and barriers for every GROUP elements. */
#define GROUP 256 /* a power of two */

__global__ void dot_product(const int *x, const int *y, int *total, int n)
{
    __shared__ int sums[GROUP];
    int me = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;

    /* Pad rather than return: the others will read this element. */
    sums[me] = i < n ? x[i] * y[i] : 0;
    for (int stride = GROUP / 2; stride > 0; stride /= 2) {
        __syncthreads(); /* wait for the previous round's writes */
        if (me < stride)
            sums[me] += sums[me + stride];
    }
    if (me == 0)
        atomicAdd(&total[0], sums[0]);
}
