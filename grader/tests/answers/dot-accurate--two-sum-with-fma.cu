// expect: pass
// Keeps each product's rounding error too, with fmaf.
__global__ void dot_accurate(const float *x, const float *y, float *result, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    float sum = 0.0f, lost = 0.0f;
    for (int i = me; i < n; i += 256) {
        float p = __fmul_rn(x[i], y[i]);
        float term = p + (lost + fmaf(x[i], y[i], -p));
        float next = sum + term;
        float part = next - sum;
        lost = (sum - (next - part)) + (term - part);
        sum = next;
    }

    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        result[0] = sums[0];
}
