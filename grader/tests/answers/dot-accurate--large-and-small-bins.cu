// expect: fail
// Products are split at a fixed threshold, which does not help when all lie on one side of it.
// rule: the task's rule: the error is at most a millionth of the sum of absolute products.
__global__ void dot_accurate(const float *x, const float *y, float *result, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    float large = 0.0f, small = 0.0f;
    for (int i = me; i < n; i += 256) {
        float p = x[i] * y[i];
        if (fabsf(p) >= 0.5f)
            large += p;
        else
            small += p;
    }
    float sum = large + small;
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        result[0] = sums[0];
}
