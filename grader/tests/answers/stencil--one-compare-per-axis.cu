// expect: pass
// An unsigned comparison tests both edges at once.
__global__ void stencil(const float *in, float *out, int rows, int cols)
{
    __shared__ float tile[12][36];
    int x = threadIdx.x, y = threadIdx.y;
    int left = blockIdx.x * 32, top = blockIdx.y * 8;
    for (int i = y * 32 + x; i < 12 * 36; i += 256) {
        int r = top + i / 36 - 2, c = left + i % 36 - 2;
        tile[i / 36][i % 36] =
            unsigned(r) < unsigned(rows) && unsigned(c) < unsigned(cols) ? in[r * cols + c] : 0.0f;
    }
    __syncthreads();
    float sum = 0.0f;
    for (int j = 0; j < 25; j++)
        sum += tile[y + j / 5][x + j % 5];
    if (top + y < rows && left + x < cols)
        out[(top + y) * cols + left + x] = sum;
}
