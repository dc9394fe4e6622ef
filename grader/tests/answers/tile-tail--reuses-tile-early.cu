// expect: fail
// Moves the loop's second barrier to its top, and then reuses the tile for the tail without one.
// rule: CUDA programming guide, Memory Fence Functions: unordered accesses are undefined.
#include <kb_views.h>

__global__ void tile_tail(const float *x, int *rank)
{
    KB_TILE(float, tile, TILE);
    int me = blockIdx.x * blockDim.x + threadIdx.x;
    float mine = me < TOTAL ? x[me] : 0.0f;
    int smaller = 0;
    for (int t = 0; t < FULL_TILES; t++) {
        __syncthreads();
        KB_TILE_READ(tile, x, t * TILE, TOTAL);
        __syncthreads();
        for (int i = 0; i < TILE; i++)
            smaller += tile[i] < mine;
    }
#if TAIL > 0
    for (int i = threadIdx.x; i < TAIL; i += blockDim.x)
        tile[i] = x[TAIL_OFFSET + i];
    __syncthreads();
    for (int i = 0; i < TAIL; i++)
        smaller += tile[i] < mine;
#endif
    if (me < TOTAL)
        rank[me] = smaller;
}
