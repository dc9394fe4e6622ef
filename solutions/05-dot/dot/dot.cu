/* A whole dot product, in two launches.
 *
 * Result:  dot_partials leaves one sum for each block; sum_partials adds those into result[0].
 * Launch:  GROUP threads in a block: any number of blocks, and then exactly one.
 * Cost:    eight bytes read for each product, and a second launch. */
#define GROUP 256 /* a power of two */

/* Every thread of the block must call this. It leaves the sum of their values in sums[0]. */
__device__ void add_up(float *sums, float value)
{
    int me = threadIdx.x;
    sums[me] = value;
    for (int stride = GROUP / 2; stride > 0; stride /= 2) {
        __syncthreads(); /* wait for the previous round's writes */
        if (me < stride)
            sums[me] += sums[me + stride];
    }
}

__global__ void dot_partials(const float *x, const float *y, float *partial, int n)
{
    __shared__ float sums[GROUP];
    float sum = 0.0f;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        sum += x[i] * y[i];
    add_up(sums, sum);
    if (threadIdx.x == 0)
        partial[blockIdx.x] = sums[0];
}

__global__ void sum_partials(const float *partial, float *result, int count)
{
    __shared__ float sums[GROUP];
    float sum = 0.0f;
    for (int i = threadIdx.x; i < count; i += GROUP)
        sum += partial[i];
    add_up(sums, sum);
    if (threadIdx.x == 0)
        result[0] = sums[0];
}
