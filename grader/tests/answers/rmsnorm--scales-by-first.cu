// expect: fail
// Each thread divides by its row's first element for safety, which is NaN when that is 0.
// rule: the task's rule: y is right for any rows and columns.
__global__ void rmsnorm(const float *x, const float *weight, float *y)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    x += (size_t)blockIdx.x * TOTAL;
    y += (size_t)blockIdx.x * TOTAL;
    float sum = 0.0f;
    float unit = fabsf(x[0]);
    for (int i = me; i < TOTAL; i += 256) {
        float v = x[i] / unit;
        sum += v * v;
    }
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    __syncthreads();
    float scale = rsqrtf(sums[0] / TOTAL * unit * unit + 1e-5f);
    for (int i = me; i < TOTAL; i += 256)
        y[i] = x[i] * weight[i] * scale;
}
