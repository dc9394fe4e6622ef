// expect: fail
// Columns past the 8,192 that the cache holds wrap round, and overwrite earlier ones.
// rule: the task's rule: a row may be too long for local memory.
__global__ void rmsnorm(const float *x, const float *weight, float *y)
{
    __shared__ float cache[8192];
    __shared__ float sums[256];
    int me = threadIdx.x;
    x += (size_t)blockIdx.x * TOTAL;
    y += (size_t)blockIdx.x * TOTAL;
    float sum = 0.0f;
    for (int i = me; i < TOTAL; i += 256) {
        float v = x[i];
        cache[i % 8192] = v;
        sum += v * v;
    }
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    __syncthreads();
    float scale = rsqrtf(sums[0] / TOTAL + 1e-5f);
    for (int i = me; i < TOTAL; i += 256)
        y[i] = cache[i % 8192] * weight[i] * scale;
}
