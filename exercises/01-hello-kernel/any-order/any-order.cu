/* Any order.
 *
 * Block g, which has one thread, stores in start[g] the second at which song g begins:
 * lengths of [200, 180, 240, 90] give starts of [0, 200, 380, 620].
 *
 * Graded: start, in whatever order the blocks run; each block works out its own element.
 * Check:  make check EX=any-order
 * Stuck?  make hint EX=any-order */
__global__ void any_order(const int *length, int *start)
{
    int g = blockIdx.x;

    /* TODO: this is right only if block g - 1 has already run. */
    if (g == 0)
        start[g] = 0;
    else
        start[g] = start[g - 1] + length[g - 1];
}
