// expect: fail
// The last patch of four rows is slid back inside a, which cannot be done when m is below 4.
// rule: the task's rule: m is any number from 1 up.
__global__ void matmul_open(const float *a, const float *b, float *c, int m, int n, int k)
{
    int top = max(min((int)blockIdx.x * 4, m - 4), 0), col = blockIdx.y * 64 + threadIdx.x;
    if (col >= n)
        return;
    float sums[4] = {};
    for (int i = 0; i < k; i++)
        for (int r = 0; r < 4; r++)
            sums[r] += a[(top + r) * k + i] * b[i * n + col];
    for (int r = 0; r < 4; r++)
        if (top + r >= blockIdx.x * 4 && top + r < m)
            c[(top + r) * n + col] = sums[r];
}
