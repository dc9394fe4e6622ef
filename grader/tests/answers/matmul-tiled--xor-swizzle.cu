// expect: pass
// Both tiles are stored with their columns permuted by the row.
__global__ void matmul_tiled(const float *a, const float *b, float *c, int m, int n, int k)
{
    __shared__ float ta[16][16], tb[16][16];
    int tx = threadIdx.x, ty = threadIdx.y;
    int col = blockIdx.x * 16 + tx, row = blockIdx.y * 16 + ty;
    float sum = 0.0f;
    for (int s = 0; s < k; s += 16) {
        ta[ty][tx ^ ty] = row < m && s + tx < k ? a[row * k + s + tx] : 0.0f;
        tb[ty][tx ^ ty] = col < n && s + ty < k ? b[(s + ty) * n + col] : 0.0f;
        __syncthreads();
        for (int i = 0; i < 16; i++)
            sum += ta[ty][i ^ ty] * tb[i][tx ^ i];
        __syncthreads();
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}
