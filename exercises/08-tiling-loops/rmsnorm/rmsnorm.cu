/* Normalise each row.
 *
 * y[row][i] = x[row][i] * weight[i] / sqrtf(mean of the row's squares + EPSILON).
 * One block for each row. The host defines TOTAL (the columns), TILE, FULL_TILES, TAIL and
 * TAIL_OFFSET.
 *
 * Graded: y for any size; speed at 16,384 x 4,100.
 * Check:  make check EX=rmsnorm
 * Stuck?  make hint EX=rmsnorm */
#define GROUP 256 /* threads in a block */
#define EPSILON 1e-5f

__global__ void rmsnorm(const float *x, const float *weight, float *y)
{
    /* TODO: add up the row's squares, share the total, and write the row. */
}
