// expect: pass
// Uses restricted pointers, launch bounds and read-only loads.
extern "C" __global__ void __launch_bounds__(256)
    add(const float *__restrict__ a, const float *__restrict__ b, float *__restrict__ c, int n)
{
    if (const unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < static_cast<unsigned>(n))
        c[i] = __fadd_rn(__ldg(a + i), __ldg(b + i));
}
