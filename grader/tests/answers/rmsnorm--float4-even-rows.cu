// expect: fail
// Reads by float4 whenever the row's length is even.
// rule: CUDA programming guide, Device Memory Accesses: words must be naturally aligned.
#define EPSILON 1e-5f

__global__ void rmsnorm(const float *x, const float *weight, float *y)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    size_t base = (size_t)blockIdx.x * TOTAL;
    float sum = 0.0f;
    int fours = TOTAL % 2 == 0 ? TOTAL / 4 : 0;
    for (int i = me; i < fours; i += 256) {
        float4 v = ((const float4 *)(x + base))[i];
        sum += v.x * v.x + v.y * v.y + v.z * v.z + v.w * v.w;
    }
    for (int i = 4 * fours + me; i < TOTAL; i += 256)
        sum += x[base + i] * x[base + i];
    sums[me] = sum;
    __syncthreads();
    for (int s = 128; s > 0; s /= 2) {
        if (me < s)
            sums[me] += sums[me + s];
        __syncthreads();
    }

    float scale = 1.0f / sqrtf(sums[0] / TOTAL + EPSILON);
    for (int j = me; j < TOTAL; j += 256)
        y[base + j] = x[base + j] * weight[j] * scale;
}
