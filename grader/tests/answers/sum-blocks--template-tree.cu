// expect: pass
// Unrolls the tree by a recursive template with if constexpr.
template <int S> __device__ void fold(float *sums, int me)
{
    if constexpr (S > 0) {
        __syncthreads();
        if (me < S)
            sums[me] += sums[me + S];
        fold<S / 2>(sums, me);
    }
}

__global__ void sum_blocks(const float *x, float *partial, int n)
{
    __shared__ float sums[256];
    int me = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    sums[me] = i < n ? x[i] : 0.0f;
    fold<128>(sums, me);
    if (me == 0)
        partial[blockIdx.x] = sums[0];
}
