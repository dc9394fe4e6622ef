// expect: fail
// Takes the odd elements first, so the vectors after them are misaligned.
// rule: CUDA programming guide, Device Memory Accesses: words must be naturally aligned.
__global__ void add_vector(const float *a, const float *b, float *c, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    int first = 4 * id;
    int odd = n % 4;
    if (id < odd)
        c[id] = a[id] + b[id];
    if (first + 4 <= n) {
        float4 p = *(const float4 *)(a + odd + first);
        float4 q = *(const float4 *)(b + odd + first);
        *(float4 *)(c + odd + first) = make_float4(p.x + q.x, p.y + q.y, p.z + q.z, p.w + q.w);
    }
}
