/* A dot product by shuffles.
 *
 * partial[g] is the sum of x[i] * y[i] over block g's 256 elements.
 * The last block may have fewer elements. partial starts as garbage.
 *
 * Graded: the sums; no races; shuffles do the adding, with at most two barriers.
 * Check:  make check EX=dot-warp
 * Stuck?  make hint EX=dot-warp */
__global__ void dot_warp(const float *x, const float *y, float *partial, int n)
{
    /* TODO: add up each warp by shuffles, and then the eight warps' sums. */
}
