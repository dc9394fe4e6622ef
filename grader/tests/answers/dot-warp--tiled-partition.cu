// expect: pass
// Shuffles through a cooperative-groups tile.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__device__ float warp_sum(float v)
{
    auto tile = cg::tiled_partition<32>(cg::this_thread_block());
    for (int d = 16; d > 0; d /= 2)
        v += tile.shfl_down(v, d);
    return v;
}

__global__ void dot_warp(const float *x, const float *y, float *partial, int n)
{
    __shared__ float sums[8];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    float v = i < n ? x[i] * y[i] : 0.0f;
    v = warp_sum(v);
    if (lane == 0)
        sums[warp] = v;
    cg::this_thread_block().sync();
    if (warp == 0) {
        v = warp_sum(lane < 8 ? sums[lane] : 0.0f);
        if (lane == 0)
            partial[blockIdx.x] = v;
    }
}
