// expect: fail
// Adds a small number to avoid dividing by 0, which spoils matrices of small values.
// rule: the task: the result is right whatever the values are.
__global__ void sum_squares(const float *x, float *partial)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    float sum = 0.0f;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < TOTAL; i += 8 * 256)
        sum += x[i] * x[i];
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        partial[blockIdx.x] = sums[0];
}

__global__ void divide(const float *x, const float *partial, float *y)
{
    int at = blockIdx.x * blockDim.x + threadIdx.x;
    float total = 0.0f;
    for (int g = 0; g < 8; g++)
        total += partial[g];
    float norm = sqrtf(total + 1e-8f);
    if (at < TOTAL)
        y[at] = x[at] / norm;
}
