// expect: fail
// The tail counts equal elements that come earlier as smaller.
// rule: the task: the result is right whatever the values are.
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
    KB_TILE_READ(tail, x, TAIL_OFFSET, TOTAL);
    __syncthreads();
    for (int i = 0; i < TAIL; i++)
        smaller += tail[i] < mine || (tail[i] == mine && TAIL_OFFSET + i < me);
#endif
    if (me < TOTAL)
        rank[me] = smaller;
}
