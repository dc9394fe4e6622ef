// expect: fail
// The sum is updated before the loss is measured, so all of the term is carried again.
// rule: the task: the error is at most a millionth of the sum of the absolute products.
__global__ void dot_accurate(const float *x, const float *y, float *result, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    float sum = 0.0f, lost = 0.0f;
    for (int i = me; i < n; i += 256) {
        float term = x[i] * y[i] + lost;
        float next = sum + term;
        sum = next;
        lost = term - (next - sum);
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
