/* Divide by the Frobenius norm.
 *
 * y = x / sqrtf(the sum of the squares of x), or zeros if that is 0.
 * The host defines TOTAL, TILE, FULL_TILES, TAIL and TAIL_OFFSET.
 *
 * Graded: y and the sum of partial, for any size; the blocks share the work; coalesced loads.
 * Check:  make check EX=frobenius
 * Stuck?  make hint EX=frobenius */
#define GROUP 256 /* threads in a block */
#define GROUPS 8  /* in the launch of sum_squares */

__global__ void sum_squares(const float *x, float *partial)
{
    /* TODO: add up the squares in this block's tiles, and write one element of partial. */
}

__global__ void divide(const float *x, const float *partial, float *y)
{
    /* TODO: finish the norm, and divide this thread's element, if it has one. */
}
