// expect: pass
// Structured bindings take the two float4s apart.
__global__ void add_vector(const float *a, const float *b, float *c, int n)
{
    int first = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    if (first + 4 <= n) {
        const float4 p = *reinterpret_cast<const float4 *>(a + first),
                     q = *reinterpret_cast<const float4 *>(b + first);
        const auto [p0, p1, p2, p3] = p;
        const auto [q0, q1, q2, q3] = q;
        *reinterpret_cast<float4 *>(c + first) = {p0 + q0, p1 + q1, p2 + q2, p3 + q3};
        return;
    }
    for (int i = first; i < n; i++)
        c[i] = a[i] + b[i];
}
