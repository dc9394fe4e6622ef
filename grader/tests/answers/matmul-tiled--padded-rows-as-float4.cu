// expect: fail
// The tile is padded to 17 columns and then read as float4s, which are misaligned.
// rule: CUDA programming guide, Device Memory Accesses: a float4 must be aligned to 16 bytes.
__global__ void matmul_tiled(const float *a, const float *b, float *c, int m, int n, int k)
{
    __shared__ __align__(16) float ta[16][17];
    __shared__ float tb[16][16];
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * 16 + ty, col = blockIdx.x * 16 + tx;
    float sum = 0.0f;
    for (int start = 0; start < k; start += 16) {
        ta[ty][tx] = row < m && start + tx < k ? a[row * k + start + tx] : 0.0f;
        tb[ty][tx] = col < n && start + ty < k ? b[(start + ty) * n + col] : 0.0f;
        __syncthreads();
        for (int i = 0; i < 16; i += 4) {
            float4 p = *(const float4 *)&ta[ty][i];
            sum +=
                p.x * tb[i][tx] + p.y * tb[i + 1][tx] + p.z * tb[i + 2][tx] + p.w * tb[i + 3][tx];
        }
        __syncthreads();
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}
