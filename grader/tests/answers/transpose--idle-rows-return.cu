// expect: fail
// Threads below the last row leave, though they have columns to write.
// rule: the task: the result is right for any size from 1 up.
__global__ void transpose(const float *in, float *out, int rows, int cols)
{
    __shared__ float tile[32][33];
    int x = threadIdx.x, left = blockIdx.x * 32, top = blockIdx.y * 32;
    if (top + (int)threadIdx.y >= rows)
        return;
    for (int r = threadIdx.y; r < 32; r += 8)
        if (top + r < rows && left + x < cols)
            tile[r][x] = in[(top + r) * cols + left + x];
    __syncthreads();
    for (int c = threadIdx.y; c < 32; c += 8)
        if (left + c < cols && top + x < rows)
            out[(left + c) * rows + top + x] = tile[x][c];
}
