/* The tile has a halo on every side, and the mask fills in the zeros beyond the edges. */
#include <kb_views.h>

#define WIDTH 32 /* a block is WIDTH x HEIGHT threads */
#define HEIGHT 8
#define RADIUS 2

__global__ void stencil(const float *in, float *out, int rows, int cols)
{
    KB_TILE_2D(float, tile, HEIGHT + 2 * RADIUS, WIDTH + 2 * RADIUS);
    int x = threadIdx.x, y = threadIdx.y;
    int left = blockIdx.x * WIDTH, top = blockIdx.y * HEIGHT;
    KB_TILE_READ_2D_MASKED(tile, in, top - RADIUS, left - RADIUS, rows, cols, 0.0f);
    __syncthreads(); /* the tile is full */

    float sum = 0.0f;
    for (int down = 0; down <= 2 * RADIUS; down++)
        for (int across = 0; across <= 2 * RADIUS; across++)
            sum += tile[y + down][x + across];
    if (top + y < rows && left + x < cols)
        out[(top + y) * cols + left + x] = sum;
}
