/* Any order.
 *
 * Result:  start[g] is the sum of the lengths before song g.
 * Change:  a block reads only `length`, which nobody writes, so it needs no other block.
 * Launch:  one block of one thread for each song.
 * Cost:    about songs * songs / 2 additions in all; chapter 7 gets that down to a few a song. */
__global__ void any_order(const int *length, int *start)
{
    int g = blockIdx.x;

    int seconds = 0;
    for (int song = 0; song < g; song++)
        seconds += length[song];
    start[g] = seconds;
}
