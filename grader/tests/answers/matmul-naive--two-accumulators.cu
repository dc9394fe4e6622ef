// expect: pass
// Adds even and odd terms apart, from the far end.
__global__ void matmul_naive(const float *a, const float *b, float *c, int m, int n, int k)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= m || col >= n)
        return;
    float sum = 0.0f;
    float odd = 0.0f;
    int i = k;
    for (; i >= 2; i -= 2) {
        sum = fmaf(a[row * k + i - 1], b[(i - 1) * n + col], sum);
        odd = fmaf(a[row * k + i - 2], b[(i - 2) * n + col], odd);
    }
    if (i)
        odd += a[row * k] * b[col];
    sum += odd;
    c[row * n + col] = sum;
}
