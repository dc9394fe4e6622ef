/* The fastest scan that you can write.
 *
 * Set y[i] to x[0] + ... + x[i], for the first n ints.
 *
 * Graded: y; no races; nothing read back; no leaks; speed, against the runtime's own kernel.
 * Check:  make check EX=scan-open
 * Stuck?  make hint EX=scan-open */
__global__ void scan_open(const int *x, int *y, int n)
{
    /* TODO: scan this block's tile, starting from the sum of all the earlier ones. */
}
