/* A dot product, block by block.
 *
 * partial[g] is the sum of x[i] * y[i] over the elements that a grid-stride loop gives to
 * block g's 256 threads. partial starts as garbage.
 *
 * Graded: the sums, in any order of addition; no races; no barrier divergence; speed.
 * Check:  make check EX=dot-blocks
 * Stuck?  make hint EX=dot-blocks */
__global__ void dot_blocks(const float *x, const float *y, float *partial, int n)
{
    /* TODO: add up this thread's products, then combine the block's sums. */
}
