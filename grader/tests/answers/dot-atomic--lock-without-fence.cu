// expect: fail
// Guards a plain addition with a lock that has no fences.
// rule: CUDA programming guide, Memory Fence Functions: unordered accesses are undefined.
__device__ int lock;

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
        while (atomicCAS(&lock, 0, 1) != 0) {
        }
        result[0] += sums[0];
        atomicExch(&lock, 0);
    }
}
