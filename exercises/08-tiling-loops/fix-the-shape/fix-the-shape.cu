/* Fix the shape.
 *
 * Reverse each chunk of TILE elements of x into y. The last chunk may be shorter.
 * The host defines TOTAL, TILE, FULL_TILES, TAIL and TAIL_OFFSET.
 *
 * Graded: y for any n; the chunks go through shared memory.
 * Check:  make check EX=fix-the-shape
 * Stuck?  make hint EX=fix-the-shape */
#include <kb_views.h>

__global__ void fix_the_shape(const float *x, float *y, int n)
{
#if 0 /* TODO: change this to 1, read the error, and mend the kernel. */
    int offset = blockIdx.x * TILE;
    int size = min(TILE, n - offset);
    KB_TILE(float, tile, size);
    KB_TILE_READ(tile, x, offset, n);
    __syncthreads(); /* the tile is full */
    for (int i = threadIdx.x; i < size; i += blockDim.x)
        y[offset + i] = tile[size - 1 - i];
#endif
}
