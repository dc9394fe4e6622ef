/* Fix the barriers.
 *
 * y[col] is the dot product of x with column col of a (rows x cols).
 * TODO: this is right for 64 x 64, but has two faults that show at other sizes.
 *
 * Graded: y for any sizes; no races; no barrier divergence; x still shared.
 * Check:  make check EX=fix-the-barrier
 * Stuck?  make hint EX=fix-the-barrier */
#define TILE 64

__global__ void fix_the_barrier(const float *x, const float *a, float *y, int rows, int cols)
{
    __shared__ float tile[TILE];
    int me = threadIdx.x;
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (col >= cols)
        return;

    float sum = 0.0f;
    for (int start = 0; start < rows; start += TILE) {
        int count = min(TILE, rows - start);
        if (me < count)
            tile[me] = x[start + me];
        __syncthreads(); /* the tile is full */
        for (int i = 0; i < count; i++)
            sum += tile[i] * a[(start + i) * cols + col];
    }
    y[col] = sum;
}
