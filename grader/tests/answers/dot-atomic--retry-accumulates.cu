// expect: fail
// Each failed try leaves the old total in the offer, so it is counted again.
// rule: the task's rule: result[0] is right for any number of groups.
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
        int *bits = (int *)result;
        int seen = atomicOr(bits, 0), guess;
        float offer = sums[0];
        do {
            guess = seen;
            offer += __int_as_float(guess);
            seen = atomicCAS(bits, guess, __float_as_int(offer));
        } while (seen != guess);
    }
}
