/* A whole dot product: the kernels.
 *
 * These two are a suggestion; dot.c decides what is launched, and how.
 *
 * Graded: the result; no races; no barrier divergence; coalesced loads.
 * Check:  make check EX=dot
 * Stuck?  make hint EX=dot */
__global__ void dot_partials(const float *x, const float *y, float *partial, int n)
{
    /* TODO: leave each block's share of the dot product in partial. */
}

__global__ void sum_partials(const float *partial, float *result, int count)
{
    /* TODO: with one block, add them all into result[0]. */
}
