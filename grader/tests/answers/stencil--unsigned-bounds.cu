// expect: pass
// Tests both ends of each range with one unsigned comparison.
__global__ void stencil(const float *in, float *out, int rows, int cols)
{
    __shared__ float tile[12][36];
    int tx = threadIdx.x, ty = threadIdx.y;
    int left = blockIdx.x * 32, top = blockIdx.y * 8;
    for (int e = ty * 32 + tx; e < 12 * 36; e += 256) {
        int r = top + e / 36 - 2, c = left + e % 36 - 2;
        tile[e / 36][e % 36] =
            unsigned(r) < unsigned(rows) && unsigned(c) < unsigned(cols) ? in[r * cols + c] : 0.0f;
    }
    __syncthreads();

    float sum = 0.0f;
    for (int dy = 0; dy < 5; dy++)
        for (int dx = 0; dx < 5; dx++)
            sum += tile[ty + dy][tx + dx];
    if (top + ty < rows && left + tx < cols)
        out[(top + ty) * cols + left + tx] = sum;
}
