/* Spare threads load the last element, as is fine for a maximum, and so add it again.
 * Expect: wrong mismatch repeated-term */
__global__ void sum_blocks(const float *x, float *partial, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    sums[me] = x[min((int)blockIdx.x * 256 + me, n - 1)];
    for (int stride = 128; stride > 0; stride /= 2) {
        __syncthreads();
        if (me < stride)
            sums[me] += sums[me + stride];
    }
    if (me == 0)
        partial[blockIdx.x] = sums[0];
}
