/* A dot product by block: a loop in each thread, then one tree.
 *
 * Result:  partial[g] is the sum of block g's products.
 * Launch:  any number of blocks of GROUP threads.
 * Cost:    eight bytes read for each product; the tree is paid for once in each block. */
#define GROUP 256 /* a power of two */

__global__ void dot_blocks(const float *x, const float *y, float *partial, int n)
{
    __shared__ float sums[GROUP];
    int me = threadIdx.x;

    float sum = 0.0f;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        sum += x[i] * y[i];

    sums[me] = sum;
    for (int stride = GROUP / 2; stride > 0; stride /= 2) {
        __syncthreads(); /* wait for the previous round's writes */
        if (me < stride)
            sums[me] += sums[me + stride];
    }
    if (me == 0)
        partial[blockIdx.x] = sums[0];
}
