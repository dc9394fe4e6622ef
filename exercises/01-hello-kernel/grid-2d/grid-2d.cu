/* Number the seats.
 *
 * There is one thread for each seat; x runs along a row, and y down the rows. Both arrays are
 * row-major, with `cols` seats in a row. A seat gets 1000 * row + col in `seat`, and its block's
 * number in `section`. Blocks are numbered from left to right, then from top to bottom.
 *
 * Graded: both arrays, for any launch; each thread writes its own seat and no other.
 * Check:  make check EX=grid-2d
 * Stuck?  make hint EX=grid-2d */
__global__ void grid_2d(int *seat, int *section, int cols)
{
    /* TODO: find this thread's column and row, then its index in the arrays. */
}
