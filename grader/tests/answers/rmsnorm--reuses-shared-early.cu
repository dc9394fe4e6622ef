// expect: fail
// Thread 0 overwrites the total with the scale, and nobody waits for it.
// rule: CUDA programming guide, Memory Fence Functions: unordered accesses are undefined.
#define EPSILON 1e-5f

__global__ void rmsnorm(const float *x, const float *weight, float *y)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    size_t base = (size_t)blockIdx.x * TOTAL;
    float sum = 0.0f;
    for (int i = me; i < TOTAL; i += 256)
        sum += x[base + i] * x[base + i];
    sums[me] = sum;
    __syncthreads();
    for (int s = 128; s > 0; s /= 2) {
        if (me < s)
            sums[me] += sums[me + s];
        __syncthreads();
    }

    if (me == 0)
        sums[0] = rsqrtf(sums[0] / TOTAL + EPSILON);
    float scale = sums[0];
    for (int j = me; j < TOTAL; j += 256)
        y[base + j] = x[base + j] * weight[j] * scale;
}
