// expect: pass
// Moves the elements as integers.
__global__ void transpose(const float *in, float *out, int rows, int cols)
{
    __shared__ int tile[32][33];
    int tx = threadIdx.x, ty = threadIdx.y;
    int left = blockIdx.x * 32, top = blockIdx.y * 32;
    for (int r = ty; r < 32; r += 8)
        if (top + r < rows && left + tx < cols)
            tile[r][tx] = __float_as_int(in[(top + r) * cols + left + tx]);
    __syncthreads();
    for (int c = ty; c < 32; c += 8)
        if (left + c < cols && top + tx < rows)
            out[(left + c) * rows + top + tx] = __int_as_float(tile[tx][c]);
}
