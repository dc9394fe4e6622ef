/* The fastest sum that you can write.
 *
 * Set result[0] to the sum of the n floats in x.
 *
 * Graded: the sum; no races; nothing read back; no leaks; speed, against the runtime's own kernel.
 * Check:  make check EX=sum-open
 * Stuck?  make hint EX=sum-open */
__global__ void sum_open(const float *x, float *result, int n)
{
    /* TODO: add up this block's share, and then combine the blocks. */
}
