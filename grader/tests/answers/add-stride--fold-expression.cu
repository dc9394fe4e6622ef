// expect: pass
// A fold expression unrolls four guarded steps.
template <int... K>
__device__ void steps(const float *a, const float *b, float *c, long long i, long long step, int n)
{
    auto one = [=](long long j) {
        if (j < n)
            c[j] = a[j] + b[j];
    };
    (one(i + K * step), ...);
}

__global__ void add_stride(const float *a, const float *b, float *c, int n)
{
    long long step = gridDim.x * blockDim.x;
    for (long long i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += 4 * step)
        steps<0, 1, 2, 3>(a, b, c, i, step, n);
}
