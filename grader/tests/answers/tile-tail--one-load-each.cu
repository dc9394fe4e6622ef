// expect: fail
// Each thread loads one element of the tail, which may be longer than the block.
// rule: C++17 [dcl.init]: using an indeterminate value is undefined.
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
#if TAIL > 0
    KB_TILE(float, tail, TAIL);
    if (threadIdx.x < TAIL)
        tail[threadIdx.x] = x[TAIL_OFFSET + threadIdx.x];
    __syncthreads();
    for (int i = 0; i < TAIL; i++)
        smaller += tail[i] < mine;
#endif
    if (me < TOTAL)
        rank[me] = smaller;
}
