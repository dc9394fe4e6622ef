/* A vector times a matrix, with the vector in tiles.
 *
 * Result:  y[col] is the dot product of x with column col of a.
 * Launch:  TILE threads in a block, one for each column. A thread with no column still loads.
 * Cost:    a block reads x once, and passes two barriers for each tile. */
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
        __syncthreads(); /* the tile is full */
        if (col < cols) {
            for (int i = 0; i < count; i++)
                sum += tile[i] * a[(start + i) * cols + col];
        }
        __syncthreads(); /* everyone has finished with it */
    }
    if (col < cols)
        y[col] = sum;
}
