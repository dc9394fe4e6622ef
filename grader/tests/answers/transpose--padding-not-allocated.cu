// expect: fail
// The tile is indexed with a pitch of 33, but holds only 32 x 32.
// rule: the task: no access out of bounds.
__global__ void transpose(const float *in, float *out, int rows, int cols)
{
    __shared__ float tile[32 * 32];
    int x = threadIdx.x, left = blockIdx.x * 32, top = blockIdx.y * 32;
    for (int r = threadIdx.y; r < 32; r += 8)
        if (top + r < rows && left + x < cols)
            tile[r * 33 + x] = in[(top + r) * cols + left + x];
    __syncthreads();
    for (int c = threadIdx.y; c < 32; c += 8)
        if (left + c < cols && top + x < rows)
            out[(left + c) * rows + top + x] = tile[x * 33 + c];
}
