/* Sum each group's elements.
 *
 * Group g adds x[256 g] to x[256 g + 255], and writes the sum into partial[g].
 * The last group may have fewer elements. partial starts as garbage.
 *
 * Graded: the sums; no races; every thread at every barrier; the adding is shared; speed.
 * Check:  make check EX=sum-blocks
 * Stuck?  make hint EX=sum-blocks */
__kernel void sum_blocks(__global const float *x, __global float *partial, int n)
{
    /* TODO: load one element each, add them in pairs, and let one thread store the sum. */
}
