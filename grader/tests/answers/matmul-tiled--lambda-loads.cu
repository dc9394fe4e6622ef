// expect: pass
// Loads through a lambda, and keeps the tiles in a struct.
__global__ void matmul_tiled(const float *a, const float *b, float *c, int m, int n, int k)
{
    struct Tiles {
        float a[16][16], b[16][16];
    };
    __shared__ Tiles tiles;
    auto &[ta, tb] = tiles;
    auto at = [](const float *p, int r, int c, int height, int width) {
        return r < height && c < width ? p[r * width + c] : 0.0f;
    };
    int tx = threadIdx.x, ty = threadIdx.y;
    int col = blockIdx.x * 16 + tx, row = blockIdx.y * 16 + ty;
    float sum = 0.0f;
    for (int t = 0; t < k; t += 16) {
        ta[ty][tx] = at(a, row, t + tx, m, k);
        tb[ty][tx] = at(b, t + ty, col, k, n);
        __syncthreads();
        for (int i = 0; i < 16; i++)
            sum += ta[ty][i] * tb[i][tx];
        __syncthreads();
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}
