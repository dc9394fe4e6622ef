// expect: fail
// Means to skip zeros in a, but breaks out of the loop.
// rule: the task: the result is right whatever the values are.
__global__ void matmul_naive(const float *a, const float *b, float *c, int m, int n, int k)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= m || col >= n)
        return;
    float sum = 0.0f;
    for (int i = 0; i < k; i++) {
        float left = a[row * k + i];
        if (left == 0.0f)
            break;
        sum += left * b[i * n + col];
    }
    c[row * n + col] = sum;
}
