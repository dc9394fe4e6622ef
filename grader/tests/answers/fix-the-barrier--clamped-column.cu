// expect: pass
// Spare threads compute the last column again, and do not store it.
#define TILE 64

__global__ void fix_the_barrier(const float *x, const float *a, float *y, int rows, int cols)
{
    __shared__ float tile[TILE];
    int me = threadIdx.x;
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0.0f;
    for (int start = 0; start < rows; start += TILE) {
        int count = min(TILE, rows - start);
        if (me < count)
            tile[me] = x[start + me];
        __syncthreads();
        for (int i = 0; i < count; i++)
            sum += tile[i] * a[(start + i) * cols + min(col, cols - 1)];
        __syncthreads();
    }
    if (col < cols)
        y[col] = sum;
}
