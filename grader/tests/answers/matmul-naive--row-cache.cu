// expect: fail
// Caches a's row in an array of 512, which a deeper product overruns.
// rule: C++17 [expr.add]: an index must stay within its own array.
__global__ void matmul_naive(const float *a, const float *b, float *c, int m, int n, int k)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= m || col >= n)
        return;
    float sum = 0.0f;
    float mine[512];
    for (int i = 0; i < k; i++)
        mine[i] = a[row * k + i];
    for (int i = 0; i < k; i++)
        sum += mine[i] * b[i * n + col];
    c[row * n + col] = sum;
}
