/* 0 / 0 is NaN.
 * Expect: wrong mismatch */
#define GROUP 256 /* threads in a block */
#define GROUPS 8  /* in the launch of sum_squares */

__global__ void sum_squares(const float *x, float *partial)
{
    __shared__ float sums[GROUP];
    int me = threadIdx.x, group = blockIdx.x;

    float sum = 0.0f;
    for (int t = group; t < FULL_TILES; t += GROUPS)
        for (int i = me; i < TILE; i += GROUP)
            sum += x[t * TILE + i] * x[t * TILE + i];
#if TAIL > 0
    if (group == FULL_TILES % GROUPS) /* whoever is next in turn */
        for (int i = me; i < TAIL; i += GROUP)
            sum += x[TAIL_OFFSET + i] * x[TAIL_OFFSET + i];
#endif

    sums[me] = sum;
    for (int stride = GROUP / 2; stride > 0; stride /= 2) {
        __syncthreads(); /* the last round's sums are written */
        if (me < stride)
            sums[me] += sums[me + stride];
    }
    if (me == 0)
        partial[group] = sums[0];
}

__global__ void divide(const float *x, const float *partial, float *y)
{
    float squares = 0.0f;
    for (int g = 0; g < GROUPS; g++)
        squares += partial[g];
    float norm = sqrtf(squares);

    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < TOTAL)
        y[i] = x[i] / norm;
}
