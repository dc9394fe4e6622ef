/* The last block adds slots that nobody has set.
 * Expect: unsafe uninitialized */
#define GROUP 256

__global__ void sum_blocks(const float *x, float *partial, int n)
{
    __shared__ float sums[GROUP];
    int me = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;

    if (i < n)
        sums[me] = x[i];
    for (int stride = GROUP / 2; stride > 0; stride /= 2) {
        __syncthreads();
        if (me < stride)
            sums[me] += sums[me + stride]; /* <- here */
    }
    if (me == 0)
        partial[blockIdx.x] = sums[0];
}
