/* Shared memory starts as garbage.
 * Expect: unsafe uninitialized */
#define GROUP 256 /* a power of two */

__global__ void dot_blocks(const float *x, const float *y, float *partial, int n)
{
    __shared__ float sums[GROUP];
    int me = threadIdx.x;

    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        sums[me] += x[i] * y[i];

    for (int stride = GROUP / 2; stride > 0; stride /= 2) {
        __syncthreads(); /* wait for the previous round's writes */
        if (me < stride)
            sums[me] += sums[me + stride];
    }
    if (me == 0)
        partial[blockIdx.x] = sums[0];
}
