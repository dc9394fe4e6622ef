// expect: fail
// Every block adds the tail, unless there is nothing else.
// rule: the task: the result is right for every size that it allows.
__global__ void sum_squares(const float *x, float *partial)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    float sum = 0.0f;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < TAIL_OFFSET; i += 8 * 256)
        sum += x[i] * x[i];
    if (FULL_TILES > 0 || blockIdx.x == 0)
        for (int i = TAIL_OFFSET + me; i < TOTAL; i += 256)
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
    float norm = sqrtf(total);
    if (at < TOTAL)
        y[at] = norm > 0.0f ? x[at] / norm : 0.0f;
}
