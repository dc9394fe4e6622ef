// expect: fail
// Compensates each thread's sum, and then adds all 256 in a plain loop.
// rule: the task: the error is within a millionth of the sum of the absolute products.
__global__ void dot_accurate(const float *x, const float *y, float *result, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    float sum = 0.0f, lost = 0.0f;
    for (int i = me; i < n; i += 256) {
        float term = x[i] * y[i] + lost;
        float next = sum + term;
        lost = term - (next - sum);
        sum = next;
    }

    sums[me] = sum;
    __syncthreads();
    if (me == 0) {
        float total = 0.0f;
        for (int t = 0; t < 256; t++)
            total += sums[t];
        result[0] = total;
    }
}
