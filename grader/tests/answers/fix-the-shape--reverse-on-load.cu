// expect: pass
// Reverses on the way into a plain shared array.
#include <kb_views.h>

__global__ void fix_the_shape(const float *x, float *y, int n)
{
    int offset = blockIdx.x * TILE;
    int size = min(TILE, n - offset);
    __shared__ float tile[TILE];
    for (int i = threadIdx.x; i < size; i += blockDim.x)
        tile[size - 1 - i] = x[offset + i];
    __syncthreads();
    for (int i = threadIdx.x; i < size; i += blockDim.x)
        y[offset + i] = tile[i];
}
