// expect: fail
// Lanes pass a's row round by shuffles, after those past the last column have left.
// rule: CUDA programming guide, Warp Shuffle Functions: a value read from an inactive lane is undefined.
__global__ void matmul_naive(const float *a, const float *b, float *c, int m, int n, int k)
{
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * 16 + ty, col = blockIdx.x * 16 + tx;
    if (row >= m || col >= n)
        return;
    float sum = 0.0f;
    for (int start = 0; start < k; start += 16) {
        float mine = start + tx < k ? a[row * k + start + tx] : 0.0f;
        for (int i = 0; i < 16 && start + i < k; i++)
            sum += __shfl_sync(~0u, mine, i, 16) * b[(start + i) * n + col];
    }
    c[row * n + col] = sum;
}
