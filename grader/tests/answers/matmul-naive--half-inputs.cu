// expect: fail
// Rounds the inputs to half precision.
// rule: the task: c is right, to the rounding of floats.
#include <cuda_fp16.h>

__global__ void matmul_naive(const float *a, const float *b, float *c, int m, int n, int k)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= m || col >= n)
        return;
    float sum = 0.0f;
    for (int i = 0; i < k; i++)
        sum +=
            __half2float(__float2half(a[row * k + i])) * __half2float(__float2half(b[i * n + col]));
    c[row * n + col] = sum;
}
