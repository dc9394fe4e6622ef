/* Other blocks may have added their sums before block 0 starts.
 * Expect: unsafe race */
#define GROUP 256 /* a power of two */

__global__ void dot_atomic(const float *x, const float *y, float *result, int n)
{
    __shared__ float sums[GROUP];
    int me = threadIdx.x;

    if (blockIdx.x == 0 && me == 0)
        result[0] = 0.0f;
    __syncthreads();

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
        atomicAdd(&result[0], sums[0]);
}
