// expect: fail
// A tail of three is done as one float and then a float2, which starts at an odd index.
// rule: CUDA programming guide, Device Memory Accesses: a float2 must be aligned to 8 bytes.
__global__ void add_vector(const float *a, const float *b, float *c, int n)
{
    int first = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    if (first + 4 <= n) {
        float4 p = *(const float4 *)(a + first), q = *(const float4 *)(b + first);
        *(float4 *)(c + first) = make_float4(p.x + q.x, p.y + q.y, p.z + q.z, p.w + q.w);
        return;
    }
    int left = n - first;
    if (left <= 0)
        return;
    if (left & 1) {
        c[first] = a[first] + b[first];
        first++;
    }
    if (left & 2) {
        float2 p = *(const float2 *)(a + first), q = *(const float2 *)(b + first);
        *(float2 *)(c + first) = make_float2(p.x + q.x, p.y + q.y);
    }
}
