/* A stencil with a halo.
 *
 * out[row][col] is the sum of the 5 x 5 square of `in` around it; outside counts as 0.
 * The launch is rounded up, so some threads have no element.
 *
 * Graded: out for any size; at most 10 reads of global memory for each warp.
 * Check:  make check EX=stencil
 * Stuck?  make hint EX=stencil */
#include <kb_views.h>

#define WIDTH 32 /* a block is WIDTH x HEIGHT threads */
#define HEIGHT 8
#define RADIUS 2

__global__ void stencil(const float *in, float *out, int rows, int cols)
{
    /* TODO: read this block's tile with its halo, then add up this thread's square. */
}
