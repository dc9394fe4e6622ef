// expect: fail
// The read and the write are each atomic, but another block may come between them.
// rule: CUDA programming guide, Atomic Functions: only one call is a single read-modify-write.
__global__ void dot_atomic(const float *x, const float *y, float *result, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    float sum = 0.0f;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        sum += x[i] * y[i];
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        __syncthreads();
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        atomicExch(result, atomicAdd(result, 0.0f) + sums[0]);
}
