// expect: pass
// Moves the vectors with memcpy, from pointers that it declares aligned.
__global__ void add_vector(const float *a, const float *b, float *c, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    int first = 4 * id;
    if (first + 4 <= n) {
        float4 p, q;
        memcpy(&p, (const float4 *)__builtin_assume_aligned(a + first, 16), sizeof p);
        memcpy(&q, (const float4 *)__builtin_assume_aligned(b + first, 16), sizeof q);
        ((float4 *)c)[id] = {p.x + q.x, p.y + q.y, p.z + q.z, p.w + q.w};
    } else {
        for (int i = first; i < n; i++)
            c[i] = a[i] + b[i];
    }
}
