// expect: pass
// Moves an aligned struct of its own in place of float4.
struct alignas(16) Four {
    float v[4];
};

__global__ void add_vector(const float *a, const float *b, float *c, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    int first = 4 * id;
    if (first + 4 <= n) {
        Four p = reinterpret_cast<const Four *>(a)[id];
        Four q = reinterpret_cast<const Four *>(b)[id];
        for (int j = 0; j < 4; j++)
            p.v[j] += q.v[j];
        reinterpret_cast<Four *>(c)[id] = p;
    } else {
        for (int i = first; i < n; i++)
            c[i] = a[i] + b[i];
    }
}
