/* Coalesce the square.
 *
 * This kernel is right, and wasteful. A block of 32 x 8 threads covers 256 columns of 8 rows.
 * Deal the columns out differently, so that a warp's accesses are coalesced.
 *
 * Graded: out for any shape; no access outside the matrices; sectors; speed.
 * Check:  make check EX=square-coalesced
 * Stuck?  make hint EX=square-coalesced */
#define WIDTH 32     /* threads across a block */
#define PER_THREAD 8 /* elements */

__global__ void square_coalesced(const float *in, float *out, int rows, int cols)
{
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int first = blockIdx.x * WIDTH * PER_THREAD; /* the block's first column */
    int me = threadIdx.x;
    for (int k = 0; k < PER_THREAD; k++) {
        int col = first + me * PER_THREAD + k; /* TODO */
        if (row < rows && col < cols) {
            float v = in[row * cols + col];
            out[row * cols + col] = v * v;
        }
    }
}
