// expect: pass
// Builds the float addition from atomicCAS.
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
    if (me == 0) {
        unsigned *bits = reinterpret_cast<unsigned *>(result);
        unsigned seen = 0, guess;
        do {
            guess = seen;
            seen = atomicCAS(bits, guess, __float_as_uint(__uint_as_float(guess) + sums[0]));
        } while (seen != guess);
    }
}
