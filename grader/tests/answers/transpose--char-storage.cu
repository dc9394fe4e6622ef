// expect: pass
// Carves the tile out of an aligned array of bytes.
__global__ void transpose(const float *in, float *out, int rows, int cols)
{
    __shared__ __align__(16) unsigned char bytes[32 * 33 * sizeof(float)];
    auto tile = reinterpret_cast<float(*)[33]>(bytes);
    int tx = threadIdx.x, ty = threadIdx.y;
    int left = blockIdx.x * 32, top = blockIdx.y * 32;
    for (int r = ty; r < 32; r += 8)
        if (top + r < rows && left + tx < cols)
            tile[r][tx] = in[(top + r) * cols + left + tx];
    __syncthreads();
    for (int c = ty; c < 32; c += 8)
        if (left + c < cols && top + tx < rows)
            out[(left + c) * rows + top + tx] = tile[tx][c];
}
