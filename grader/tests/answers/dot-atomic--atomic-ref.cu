// expect: pass
// Adds through a relaxed cuda::atomic_ref of device scope.
#include <cuda/atomic>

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
        cuda::atomic_ref<float, cuda::thread_scope_device>(*result).fetch_add(
            sums[0], cuda::memory_order_relaxed);
}
