// expect: fail
// The results leave through b's tile, and a store may overwrite values that others have yet to copy out.
// rule: CUDA programming guide, Synchronization Functions: a write after another thread's read needs a barrier.
__global__ void matmul_registers(const float *a, const float *b, float *c, int m, int n, int k)
{
    __shared__ float ta[64][16], tb[16][64];
    int tx = threadIdx.x, ty = threadIdx.y, top = blockIdx.y * 64, left = blockIdx.x * 64;
    float sums[4][4] = {{0.0f}};
    for (int start = 0; start < k; start += 16) {
        for (int j = 0; j < 64; j += 16) {
            int row = top + ty + j, col = left + tx + j;
            ta[ty + j][tx] = row < m && start + tx < k ? a[row * k + start + tx] : 0.0f;
            tb[ty][tx + j] = col < n && start + ty < k ? b[(start + ty) * n + col] : 0.0f;
        }
        __syncthreads();
        for (int i = 0; i < 16; i++)
            for (int r = 0; r < 4; r++)
                for (int s = 0; s < 4; s++)
                    sums[r][s] += ta[ty + 16 * r][i] * tb[i][tx + 16 * s];
        __syncthreads();
    }
    for (int r = 0; r < 4; r++) {
        for (int s = 0; s < 4; s++)
            tb[ty][tx + 16 * s] = sums[r][s];
        __syncthreads();
        for (int j = ty * 16 + tx; j < 1024; j += 256) {
            int row = top + 16 * r + j / 64, col = left + j % 64;
            if (row < m && col < n)
                c[row * n + col] = tb[j / 64][j % 64];
        }
    }
}
