// expect: pass
// Adds with a line of inline PTX.
__global__ void add(const float *a, const float *b, float *c, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        float sum;
        asm("add.rn.f32 %0, %1, %2;" : "=f"(sum) : "f"(a[i]), "f"(b[i]));
        c[i] = sum;
    }
}
