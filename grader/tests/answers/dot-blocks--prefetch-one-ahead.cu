// expect: fail
// The loop loads the next pair before it knows that there is one.
// rule: the task's rule: no access out of bounds.
__global__ void dot_blocks(const float *x, const float *y, float *partial, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x, i = blockIdx.x * blockDim.x + threadIdx.x,
        stride = gridDim.x * blockDim.x;
    float sum = 0.0f;
    if (i < n) {
        float p = x[i], q = y[i];
        while (i < n) {
            i += stride;
            float next_p = x[min(i, n)], next_q = y[min(i, n)];
            sum += p * q;
            p = next_p;
            q = next_q;
        }
    }
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        partial[blockIdx.x] = sums[0];
}
