// expect: fail
// j * 7 >> 8 stands in for j / 36, and is one too small at the start of most rows.
// rule: the task's rule: out is right for any sizes from 1 up.
__global__ void stencil(const float *in, float *out, int rows, int cols)
{
    __shared__ float tile[12][36];
    int tx = threadIdx.x, ty = threadIdx.y;
    int left = (int)blockIdx.x * 32 - 2, top = (int)blockIdx.y * 8 - 2;
    int col = left + 2 + tx, row = top + 2 + ty;
    for (int j = ty * 32 + tx; j < 432; j += 256) {
        int down = j * 7 >> 8, across = j % 36;
        int r = top + down, s = left + across;
        tile[j / 36][across] = r >= 0 && r < rows && s >= 0 && s < cols ? in[r * cols + s] : 0.0f;
    }
    __syncthreads();
    float sum = 0.0f;
    for (int r = 0; r < 5; r++)
        for (int s = 0; s < 5; s++)
            sum += tile[ty + r][tx + s];
    if (row < rows && col < cols)
        out[row * cols + col] = sum;
}
