/* One thread fills each tile for its whole block. */
#define TILE 64

__global__ void fix_the_barrier(const float *x, const float *a, float *y, int rows, int cols)
{
    __shared__ float tile[TILE];
    int col = blockIdx.x * TILE + threadIdx.x;
    float sum = 0.0f;
    for (int start = 0; start < rows; start += TILE) {
        int length = min(TILE, rows - start);
        for (int i = 0; threadIdx.x == 0 && i < length; i++)
            tile[i] = x[start + i];
        __syncthreads(); /* the tile is full */
        for (int i = 0; col < cols && i < length; i++)
            sum += tile[i] * a[(start + i) * cols + col];
        __syncthreads(); /* everyone has finished with it */
    }
    if (col < cols)
        y[col] = sum;
}
