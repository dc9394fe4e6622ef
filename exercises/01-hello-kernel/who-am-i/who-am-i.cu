/* Who am I?
 *
 * The thread with global id i writes its block's number into group[i], its number within that
 * block into place[i], and how many threads of the grid come after it into after[i].
 *
 * Graded: all three arrays, for any launch; each thread writes its own elements and no others.
 * Check:  make check EX=who-am-i
 * Stuck?  make hint EX=who-am-i */
__global__ void who_am_i(int *group, int *place, int *after)
{
    /* TODO: find this thread's global id, and fill in that element of each array. */
}
