// expect: fail
// The store is guarded by its flat index, so spare columns spill into the next row.
// rule: the task's rule: c is right for any sizes; no race.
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
    for (int r = 0; r < 4; r++)
        for (int s = 0; s < 4; s++) {
            int at = (top + ty + 16 * r) * n + left + tx + 16 * s;
            if (at < m * n)
                c[at] = sums[r][s];
        }
}
