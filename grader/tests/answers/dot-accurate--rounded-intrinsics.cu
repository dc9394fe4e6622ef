// expect: pass
// Compensated summation, spelled with intrinsics that are never contracted.
__global__ void dot_accurate(const float *x, const float *y, float *result, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    float sum = 0.0f, lost = 0.0f;
    for (int i = me; i < n; i += 256) {
        float term = __fmaf_rn(x[i], y[i], lost);
        float next = __fadd_rn(sum, term);
        lost = __fsub_rn(term, __fsub_rn(next, sum));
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
