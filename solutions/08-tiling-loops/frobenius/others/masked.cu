/* Masked views, padded with zeros. Each thread reads only what it copied itself. */
#include <kb_views.h>

#define GROUP 256 /* threads in a block */
#define GROUPS 8  /* in the launch of sum_squares */

__global__ void sum_squares(const float *x, float *partial)
{
    __shared__ float sums[GROUP];
    int me = threadIdx.x, group = blockIdx.x;

    float sum = 0.0f;
    KB_TILE(float, tile, TILE);
    for (int offset = group * TILE; offset < TOTAL; offset += GROUPS * TILE) {
        KB_TILE_READ_MASKED(tile, x, offset, TOTAL, 0.0f);
        for (int i = me; i < TILE; i += GROUP)
            sum += tile[i] * tile[i];
    }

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
        y[i] = norm > 0.0f ? x[i] / norm : 0.0f;
}
