/* Another block may see the count before it sees the total.
 * Expect: unsafe race */
#define GROUP 512
#define ITEMS 16 /* for each thread */

/* Gives thread 0 the sum of every thread's value. */
__device__ float group_sum(float *sums, float mine)
{
    int me = threadIdx.x;
    sums[me] = mine;
#pragma unroll
    for (int stride = GROUP / 2; stride > 0; stride /= 2) {
        __syncthreads(); /* the last round's sums are written */
        if (me < stride)
            sums[me] = mine += sums[me + stride];
    }
    return mine;
}

__global__ void sum_open(const float *__restrict__ x, float *result, int n, int *finished)
{
    __shared__ float sums[GROUP];
    __shared__ int is_last;
    volatile float *totals = (volatile float *)(finished + 1);
    int me = threadIdx.x, group = blockIdx.x, groups = gridDim.x;

    float sum = 0.0f;
#pragma unroll
    for (int item = 0; item < ITEMS; item++) {
        int i = (group * ITEMS + item) * GROUP + me;
        sum += i < n ? x[i] : 0.0f;
    }
    sum = group_sum(sums, sum);
    if (me == 0) {
        totals[group] = sum;
        is_last = atomicAdd(finished, 1) == groups - 1;
    }
    __syncthreads(); /* the block knows whether it is the last */
    if (!is_last)
        return;

    sum = 0.0f;
    for (int g = me; g < groups; g += GROUP)
        sum += totals[g];
    sum = group_sum(sums, sum);
    if (me == 0)
        *result = sum;
}
