/* The kernel of tile-even. It is complete: your host function builds and launches it.
 *
 * Result:  y is x backwards.
 * Launch:  one block for each tile; the build must have a plan's defines. */
#include <kb_views.h>

#if TAIL != 0
#error "TILE must divide TOTAL"
#endif

__global__ void tile_even(const float *x, float *y)
{
    KB_TILE(float, tile, TILE);
    int offset = blockIdx.x * TILE;
    KB_TILE_READ(tile, x, offset, TOTAL);
    __syncthreads(); /* the tile is full */
    for (int i = threadIdx.x; i < TILE; i += blockDim.x)
        y[TOTAL - offset - TILE + i] = tile[TILE - 1 - i];
}
