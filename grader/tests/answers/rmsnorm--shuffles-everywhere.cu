// expect: pass
// Adds by shuffles, and every thread adds the eight warps' sums for itself.
#define EPSILON 1e-5f

__global__ void rmsnorm(const float *x, const float *weight, float *y)
{
    __shared__ float sums[8];
    int me = threadIdx.x;
    size_t base = (size_t)blockIdx.x * TOTAL;
    float sum = 0.0f;
    for (int i = me; i < TOTAL; i += 256)
        sum += x[base + i] * x[base + i];
    for (int d = 16; d; d >>= 1)
        sum += __shfl_xor_sync(~0u, sum, d);
    if (!(me & 31))
        sums[me >> 5] = sum;
    __syncthreads();
    float total = 0.0f;
    for (float part : sums)
        total += part;

    float scale = rsqrtf(total / TOTAL + EPSILON);
    for (int j = me; j < TOTAL; j += 256)
        y[base + j] = x[base + j] * weight[j] * scale;
}
