// expect: pass
// Only b is tiled in shared memory; a's values go round each half warp by shuffles.
__global__ void matmul_tiled(const float *a, const float *b, float *c, int m, int n, int k)
{
    __shared__ float tb[16][16];
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * 16 + ty, col = blockIdx.x * 16 + tx;
    float sum = 0.0f;
    for (int start = 0; start < k; start += 16) {
        float mine = row < m && start + tx < k ? a[row * k + start + tx] : 0.0f;
        tb[ty][tx] = col < n && start + ty < k ? b[(start + ty) * n + col] : 0.0f;
        __syncthreads();
        for (int i = 0; i < 16; i++)
            sum += __shfl_sync(~0u, mine, i, 16) * tb[i][tx];
        __syncthreads();
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}
