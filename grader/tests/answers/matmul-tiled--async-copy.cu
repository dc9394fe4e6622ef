// expect: pass
// Loads a's tile by asynchronous copies, and waits for them before the barrier.
#include <cuda_pipeline_primitives.h>

__global__ void matmul_tiled(const float *a, const float *b, float *c, int m, int n, int k)
{
    __shared__ float ta[16][16], tb[16][16];
    int tx = threadIdx.x, ty = threadIdx.y;
    int col = blockIdx.x * 16 + tx, row = blockIdx.y * 16 + ty;
    float sum = 0.0f;
    for (int t = 0; t < k; t += 16) {
        if (row < m && t + tx < k)
            __pipeline_memcpy_async(&ta[ty][tx], &a[row * k + t + tx], 4);
        else
            ta[ty][tx] = 0.0f;
        __pipeline_commit();
        tb[ty][tx] = t + ty < k && col < n ? b[(t + ty) * n + col] : 0.0f;
        __pipeline_wait_prior(0);
        __syncthreads();
        for (int i = 0; i < 16; i++)
            sum += ta[ty][i] * tb[i][tx];
        __syncthreads();
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}
