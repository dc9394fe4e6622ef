// expect: fail
// The horizontal sums overwrite the tile while neighbours still read it.
// rule: CUDA programming guide, Shared Memory: unsynchronised reads and writes of one word are undefined.
__global__ void stencil(const float *in, float *out, int rows, int cols)
{
    __shared__ float tile[12][36];
    int tx = threadIdx.x, ty = threadIdx.y;
    int left = (int)blockIdx.x * 32 - 2, top = (int)blockIdx.y * 8 - 2;
    int col = left + 2 + tx, row = top + 2 + ty;
    for (int j = ty * 32 + tx; j < 432; j += 256) {
        int r = top + j / 36, s = left + j % 36;
        tile[j / 36][j % 36] = r >= 0 && r < rows && s >= 0 && s < cols ? in[r * cols + s] : 0.0f;
    }
    __syncthreads();
    for (int r = ty; r < 12; r += 8)
        for (int d = 1; d < 5; d++)
            tile[r][tx] += tile[r][tx + d];
    __syncthreads();
    float sum = 0.0f;
    for (int d = 0; d < 5; d++)
        sum += tile[ty + d][tx];
    if (row < rows && col < cols)
        out[row * cols + col] = sum;
}
