// expect: fail
// Takes the last chunk's size to be TAIL, which is 0 when the tile divides n.
// rule: the task: the result is right for every size that it allows.
#include <kb_views.h>

__global__ void fix_the_shape(const float *x, float *y, int n)
{
    int offset = blockIdx.x * TILE;
    int size = blockIdx.x == gridDim.x - 1 ? TAIL : TILE;
    KB_TILE(float, tile, TILE);
    KB_TILE_READ_MASKED(tile, x, offset, n, 0.0f);
    __syncthreads();
    for (int i = threadIdx.x; i < size; i += blockDim.x)
        y[offset + i] = tile[size - 1 - i];
}
