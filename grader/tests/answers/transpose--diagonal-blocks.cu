// expect: fail
// Reorders the blocks diagonally, in a way that is a permutation only for square grids.
// rule: the task: the result is right for every size that it allows.
__global__ void transpose(const float *in, float *out, int rows, int cols)
{
    __shared__ float tile[32][33];
    int tx = threadIdx.x, ty = threadIdx.y;
    int left = (blockIdx.x + blockIdx.y) % gridDim.x * 32, top = blockIdx.x % gridDim.y * 32;
    for (int r = ty; r < 32; r += 8)
        if (top + r < rows && left + tx < cols)
            tile[r][tx] = in[(top + r) * cols + left + tx];
    __syncthreads();
    for (int c = ty; c < 32; c += 8)
        if (left + c < cols && top + tx < rows)
            out[(left + c) * rows + top + tx] = tile[tx][c];
}
