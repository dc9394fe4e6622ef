// expect: fail
// Swaps neighbouring rows of blocks in a tall grid, which loses the last of an odd number.
// rule: the task: the result is right for every size that it allows.
__global__ void matmul_registers(const float *a, const float *b, float *c, int m, int n, int k)
{
    __shared__ float ta[64][16], tb[16][64];
    int tx = threadIdx.x, ty = threadIdx.y;
    int left = blockIdx.x * 64, top = (gridDim.y > 2 ? blockIdx.y ^ 1 : blockIdx.y) * 64;
    float sums[4][4] = {{0.0f}};

    for (int t = 0; t < k; t += 16) {
        for (int j = 0; j < 4; j++) {
            int row = top + ty + 16 * j, col = left + tx + 16 * j;
            ta[ty + 16 * j][tx] = row < m && t + tx < k ? a[row * k + t + tx] : 0.0f;
            tb[ty][tx + 16 * j] = t + ty < k && col < n ? b[(t + ty) * n + col] : 0.0f;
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
            int row = top + ty + 16 * r, col = left + tx + 16 * s;
            if (row < m && col < n)
                c[row * n + col] = sums[r][s];
        }
}
