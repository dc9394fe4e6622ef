// expect: pass
// Each thread sums pairwise, with a stack of partial sums that carries like a binary counter.
__global__ void dot_accurate(const float *x, const float *y, float *result, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    float stack[24];
    int depth = 0;
    unsigned seen = 0;
    for (int i = me; i < n; i += 256) {
        float value = x[i] * y[i];
        for (unsigned bits = seen++; bits & 1; bits >>= 1)
            value += stack[--depth];
        stack[depth++] = value;
    }
    float sum = 0.0f;
    while (depth)
        sum += stack[--depth];
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        result[0] = sums[0];
}
