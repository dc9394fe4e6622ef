// expect: fail
// With an odd k, every other row of a starts off the alignment of a float2.
// rule: CUDA programming guide, Device Memory Accesses: a word must be aligned to its size.
__global__ void matmul_naive(const float *a, const float *b, float *c, int m, int n, int k)
{
    int col = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    if (row >= m || col >= n)
        return;
    float sum = 0.0f;
    int i = 0;
    for (; i + 1 < k; i += 2) {
        float2 p = *(const float2 *)(a + row * k + i);
        sum += p.x * b[i * n + col] + p.y * b[(i + 1) * n + col];
    }
    if (i < k)
        sum += a[row * k + i] * b[i * n + col];
    c[row * n + col] = sum;
}
