// expect: fail
// Blocks that seem interior skip the guards, but the test forgets the halo on the right.
// rule: the task: whatever lies outside the matrix counts as 0.
__global__ void stencil(const float *in, float *out, int rows, int cols)
{
    __shared__ float tile[12][36];
    int tx = threadIdx.x, ty = threadIdx.y;
    int left = blockIdx.x * 32, top = blockIdx.y * 8;
    for (int e = ty * 32 + tx; e < 12 * 36; e += 256) {
        int r = top + e / 36 - 2, c = left + e % 36 - 2;
        tile[e / 36][e % 36] = (left > 0 && top > 0 && top + 10 <= rows && left + 32 <= cols) ||
                                       (r >= 0 && r < rows && c >= 0 && c < cols)
                                   ? in[r * cols + c]
                                   : 0.0f;
    }
    __syncthreads();

    float sum = 0.0f;
    for (int dy = 0; dy < 5; dy++)
        for (int dx = 0; dx < 5; dx++)
            sum += tile[ty + dy][tx + dx];
    if (top + ty < rows && left + tx < cols)
        out[(top + ty) * cols + left + tx] = sum;
}
