/* One tiling loop adds up the squares, and the same loop again writes the row. GROUP divides TILE,
 * so a full tile needs no guard, and the compiler can issue all its loads together. */
#define GROUP 256 /* threads in a block */
#define EPSILON 1e-5f

__global__ void rmsnorm(const float *x, const float *weight, float *y)
{
    __shared__ float sums[GROUP];
    int me = threadIdx.x;
    x += (size_t)blockIdx.x * TOTAL;
    y += (size_t)blockIdx.x * TOTAL;

    float sum = 0.0f;
    for (int t = 0; t < FULL_TILES; t++)
        for (int step = 0; step < TILE; step += GROUP) {
            int i = t * TILE + step + me;
            sum += x[i] * x[i];
        }
#if TAIL > 0
    for (int i = TAIL_OFFSET + me; i < TOTAL; i += GROUP)
        sum += x[i] * x[i];
#endif

    sums[me] = sum;
    for (int stride = GROUP / 2; stride > 0; stride /= 2) {
        __syncthreads(); /* the last round's sums are written */
        if (me < stride)
            sums[me] += sums[me + stride];
    }
    __syncthreads(); /* everyone needs the total */
    float scale = rsqrtf(sums[0] / TOTAL + EPSILON);

    for (int t = 0; t < FULL_TILES; t++)
        for (int step = 0; step < TILE; step += GROUP) {
            int i = t * TILE + step + me;
            y[i] = x[i] * scale * weight[i];
        }
#if TAIL > 0
    for (int i = TAIL_OFFSET + me; i < TOTAL; i += GROUP)
        y[i] = x[i] * scale * weight[i];
#endif
}
