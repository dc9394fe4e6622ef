// expect: fail
// A variable declared auto from 0.0 makes the sum a double.
// rule: the task: no arithmetic in double.
__global__ void dot_accurate(const float *x, const float *y, float *result, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    auto sum = 0.0;
    for (int i = me; i < n; i += 256) {
        sum += x[i] * y[i];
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
