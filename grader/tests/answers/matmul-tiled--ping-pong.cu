// expect: pass
// Alternates two sets of tiles, with one barrier for each step.
__global__ void matmul_tiled(const float *a, const float *b, float *c, int m, int n, int k)
{
    __shared__ float as[2][16][16], bs[2][16][16];
    int tx = threadIdx.x, ty = threadIdx.y;
    int col = blockIdx.x * 16 + tx, row = blockIdx.y * 16 + ty;
    float sum = 0.0f;
    for (int t = 0; t < k; t += 16) {
        auto ta = as[t / 16 % 2];
        auto tb = bs[t / 16 % 2];
        ta[ty][tx] = row < m && t + tx < k ? a[row * k + t + tx] : 0.0f;
        tb[ty][tx] = t + ty < k && col < n ? b[(t + ty) * n + col] : 0.0f;
        __syncthreads();
        for (int i = 0; i < 16; i++)
            sum += ta[ty][i] * tb[i][tx];
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}
