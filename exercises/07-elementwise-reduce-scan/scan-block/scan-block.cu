/* Running sums within a block.
 *
 * y[i] is the sum of x from the start of i's block of 256 up to and including x[i]:
 * [3, 1, 4, 1] becomes [3, 4, 8, 9]. Each block starts again from zero.
 *
 * Graded: exact results for any n; no races; no barrier divergence; speed.
 * Check:  make check EX=scan-block
 * Stuck?  make hint EX=scan-block */
__global__ void scan_block(const int *x, int *y, int n)
{
    /* TODO: in each round, add the sum held by a thread twice as far to the left. */
}
