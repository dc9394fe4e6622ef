// expect: fail
// The tile is transposed in place by all threads, so each pair is swapped from both sides at once.
// rule: CUDA programming guide, Shared Memory: unsynchronised reads and writes of one word are undefined.
__global__ void transpose(const float *in, float *out, int rows, int cols)
{
    __shared__ float tile[32][33];
    int tx = threadIdx.x, ty = threadIdx.y, left = blockIdx.x * 32, top = blockIdx.y * 32;
    for (int r = ty; r < 32; r += 8)
        tile[r][tx] = top + r < rows && left + tx < cols ? in[(top + r) * cols + left + tx] : 0.0f;
    __syncthreads();
    for (int r = ty; r < 32; r += 8) {
        float held = tile[r][tx];
        tile[r][tx] = tile[tx][r];
        tile[tx][r] = held;
    }
    __syncthreads();
    for (int r = ty; r < 32; r += 8)
        if (left + r < cols && top + tx < rows)
            out[(left + r) * rows + top + tx] = tile[r][tx];
}
