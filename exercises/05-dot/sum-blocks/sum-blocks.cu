/* Sum each block's elements.
 *
 * Block g adds x[256 g] to x[256 g + 255], and writes the sum into partial[g].
 * The last block may have fewer elements. partial starts as garbage.
 *
 * Graded: the sums; no races; no barrier divergence; the adding is shared; speed.
 * Check:  make check EX=sum-blocks
 * Stuck?  make hint EX=sum-blocks */
__global__ void sum_blocks(const float *x, float *partial, int n)
{
    /* TODO: load one element each, add them in pairs, and let one thread store the sum. */
}
