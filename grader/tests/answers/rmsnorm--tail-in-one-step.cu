// expect: fail
// The tail of the sum gets one step, though it may be four groups long.
// rule: the task: the result is right for any size from 1 up.
#define EPSILON 1e-5f

__global__ void rmsnorm(const float *x, const float *weight, float *y)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    x += (size_t)blockIdx.x * TOTAL;
    y += (size_t)blockIdx.x * TOTAL;
    float sum = 0.0f;
    for (int i = me; i < FULL_TILES * TILE; i += 256)
        sum += x[i] * x[i];
    if (me < TAIL)
        sum += x[TAIL_OFFSET + me] * x[TAIL_OFFSET + me];
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    __syncthreads();
    float scale = rsqrtf(sums[0] / TOTAL + EPSILON);
    for (int i = me; i < TOTAL; i += 256)
        y[i] = x[i] * weight[i] * scale;
}
