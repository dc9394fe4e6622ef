// expect: fail
// Keeps the row in 64 registers of each thread, which cuts off rows of over 16,384.
// rule: the task: the result is right for every size that it allows.
#define EPSILON 1e-5f

__global__ void rmsnorm(const float *x, const float *weight, float *y)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    size_t base = (size_t)blockIdx.x * TOTAL;
    float sum = 0.0f;
    float kept[64];
#pragma unroll
    for (int k = 0; k < 64; k++) {
        kept[k] = me + 256 * k < TOTAL ? x[base + me + 256 * k] : 0.0f;
        sum += kept[k] * kept[k];
    }
    sums[me] = sum;
    __syncthreads();
    for (int s = 128; s > 0; s /= 2) {
        if (me < s)
            sums[me] += sums[me + s];
        __syncthreads();
    }

    float scale = 1.0f / sqrtf(sums[0] / TOTAL + EPSILON);
#pragma unroll
    for (int k = 0; k < 64; k++)
        if (me + 256 * k < TOTAL)
            y[base + me + 256 * k] = kept[k] * weight[me + 256 * k] * scale;
}
