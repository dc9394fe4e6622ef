// expect: fail
// A warp loads its own rows of a's tile, but b's tile comes from all warps and __syncwarp does not cover it.
// rule: CUDA programming guide, Synchronization Functions: __syncwarp orders only the lanes of one warp.
__global__ void matmul_tiled(const float *a, const float *b, float *c, int m, int n, int k)
{
    __shared__ float ta[16][16], tb[16][16];
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * 16 + ty, col = blockIdx.x * 16 + tx;
    float sum = 0.0f;
    for (int start = 0; start < k; start += 16) {
        ta[ty][tx] = row < m && start + tx < k ? a[row * k + start + tx] : 0.0f;
        tb[ty][tx] = col < n && start + ty < k ? b[(start + ty) * n + col] : 0.0f;
        __syncwarp();
        for (int i = 0; i < 16; i++)
            sum += ta[ty][i] * tb[i][tx];
        __syncthreads();
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}
