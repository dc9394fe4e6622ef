/* A dot product by block: a tree in each warp, then one across the warps.
 *
 * Result:  partial[g] is the sum of block g's products.
 * Launch:  WARPS warps in a block; n is rounded up to whole blocks.
 * Cost:    one barrier, and one word of shared memory for each warp. */
#define WARP 32
#define WARPS 8
#define ALL_LANES 0xffffffff

/* Every lane must call this. Only lane 0's result is the sum. */
__device__ float warp_sum(float value)
{
    for (int offset = WARP / 2; offset > 0; offset /= 2)
        value += __shfl_down_sync(ALL_LANES, value, offset);
    return value;
}

__global__ void dot_warp(const float *x, const float *y, float *partial, int n)
{
    __shared__ float sums[WARPS];
    int lane = threadIdx.x % WARP, warp = threadIdx.x / WARP;
    int i = blockIdx.x * blockDim.x + threadIdx.x;

    float sum = warp_sum(i < n ? x[i] * y[i] : 0.0f);
    if (lane == 0)
        sums[warp] = sum;
    __syncthreads(); /* every warp has stored its sum */
    if (warp == 0) {
        sum = warp_sum(lane < WARPS ? sums[lane] : 0.0f);
        if (lane == 0)
            partial[blockIdx.x] = sum;
    }
}
