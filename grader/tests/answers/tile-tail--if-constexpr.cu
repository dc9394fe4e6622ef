// expect: pass
// Reuses the main tile for the tail, under if constexpr.
#include <kb_views.h>

__global__ void tile_tail(const float *x, int *rank)
{
    KB_TILE(float, tile, TILE);
    int me = blockIdx.x * blockDim.x + threadIdx.x;
    float mine = me < TOTAL ? x[me] : 0.0f;
    int smaller = 0;
    for (int t = 0; t < FULL_TILES; t++) {
        KB_TILE_READ(tile, x, t * TILE, TOTAL);
        __syncthreads();
        for (int i = 0; i < TILE; i++)
            smaller += tile[i] < mine;
        __syncthreads();
    }
    if constexpr (TAIL != 0) {
        for (int i = threadIdx.x; i < TAIL; i += blockDim.x)
            tile[i] = x[TAIL_OFFSET + i];
        __syncthreads();
        for (int i = TAIL; i-- > 0;)
            smaller += mine > tile[i];
    }
    if (me < TOTAL)
        rank[me] = smaller;
}
