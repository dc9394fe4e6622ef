// expect: fail
// Moves the last vector back so that it ends at n, where it is not aligned.
// rule: CUDA programming guide, Device Memory Accesses: words must be naturally aligned.
__global__ void add_vector(const float *a, const float *b, float *c, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    int first = 4 * id;
    if (first + 4 <= n) {
        float4 p = ((const float4 *)a)[id];
        float4 q = ((const float4 *)b)[id];
        ((float4 *)c)[id] = make_float4(p.x + q.x, p.y + q.y, p.z + q.z, p.w + q.w);
    } else if (first < n && n >= 4) {
        float4 p = *(const float4 *)(a + n - 4), q = *(const float4 *)(b + n - 4);
        *(float4 *)(c + n - 4) = make_float4(p.x + q.x, p.y + q.y, p.z + q.z, p.w + q.w);
    } else {
        for (int i = first; i < n; i++)
            c[i] = a[i] + b[i];
    }
}
