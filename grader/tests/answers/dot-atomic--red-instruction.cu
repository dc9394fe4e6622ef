// expect: pass
// The block's sum goes in by PTX's red, an atomic add with no result.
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
        asm volatile("red.add.f32 [%0], %1;" ::"l"(result), "f"(sums[0]) : "memory");
}
