/* A dot product in one launch.
 *
 * Add the dot product of x and y to result[0], which starts at 0.
 * A block has 256 threads, and there may be any number of blocks.
 *
 * Graded: the result; no races; all threads share the reading; few atomics.
 * Check:  make check EX=dot-atomic
 * Stuck?  make hint EX=dot-atomic */
__global__ void dot_atomic(const float *x, const float *y, float *result, int n)
{
    /* TODO: find this block's sum, and let one thread add it to result[0] atomically. */
}
