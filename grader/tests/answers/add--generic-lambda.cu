// expect: pass
// A variadic lambda folds the two operands with a plus.
__global__ void add(const float *a, const float *b, float *c, int n)
{
    auto total = [i = int(blockIdx.x * blockDim.x + threadIdx.x)](auto... arrays) {
        return (arrays[i] + ...);
    };
    if (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n)
        c[i] = total(a, b);
}
