/* A whole scan: the kernels.
 *
 * These two are a suggestion; scan.c decides what is launched, and how.
 *
 * Graded: y; no races; no barrier divergence; busy lanes; coalesced accesses.
 * Check:  make check EX=scan
 * Stuck?  make hint EX=scan */
__global__ void scan_tiles(const int *x, int *y, int *totals, int n)
{
    /* TODO: scan this block's tile of x into y, and leave its total in totals. */
}

__global__ void add_earlier(int *y, const int *totals, int n)
{
    /* TODO: totals has been scanned. Add to this tile the sum of all the tiles before it. */
}
