/* Count the bytes.
 *
 * bins[v] must end as the number of times that the byte v occurs in x. It starts at zero.
 * There is a block of 256 threads for every 4096 bytes, so a thread has up to 16.
 *
 * Graded: exact counts, however the bytes are spread; no races; speed.
 * Check:  make check EX=histogram
 * Stuck?  make hint EX=histogram */
__global__ void histogram(const unsigned char *x, unsigned int *bins, int n)
{
    /* TODO: count this block's bytes, and add the counts to bins. */
}
