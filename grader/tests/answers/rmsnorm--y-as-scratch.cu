// expect: pass
// Stores the weighted row in the first walk, and scales it in the second.
#define EPSILON 1e-5f

__global__ void rmsnorm(const float *x, const float *weight, float *y)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    size_t base = (size_t)blockIdx.x * TOTAL;
    float sum = 0.0f;
    for (int i = me; i < TOTAL; i += 256) {
        float v = x[base + i];
        sum += v * v;
        y[base + i] = v * weight[i];
    }
    sums[me] = sum;
    __syncthreads();
    for (int s = 128; s > 0; s /= 2) {
        if (me < s)
            sums[me] += sums[me + s];
        __syncthreads();
    }

    float scale = 1.0f / sqrtf(sums[0] / TOTAL + EPSILON);
    for (int j = me; j < TOTAL; j += 256)
        y[base + j] *= scale;
}
