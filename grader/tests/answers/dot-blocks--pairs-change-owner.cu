// expect: fail
// Loading float2s gives elements to other blocks than the task does.
// rule: the task's rule: elements are dealt out as a grid-stride loop deals them.
__global__ void dot_blocks(const float *x, const float *y, float *partial, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    float sum = 0.0f;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n / 2; i += gridDim.x * blockDim.x) {
        float2 p = ((const float2 *)x)[i], q = ((const float2 *)y)[i];
        sum += p.x * q.x + p.y * q.y;
    }
    if (n % 2 && blockIdx.x * blockDim.x + threadIdx.x == 0)
        sum += x[n - 1] * y[n - 1];
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        partial[blockIdx.x] = sums[0];
}
