/* The thread's first column exists, but its later ones may not.
 * Expect: unsafe out-of-bounds */
#define WIDTH 32     /* threads across a block */
#define PER_THREAD 8 /* elements */

__global__ void square_coalesced(const float *in, float *out, int rows, int cols)
{
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int first = blockIdx.x * WIDTH * PER_THREAD; /* the block's first column */
    int me = threadIdx.x;
    for (int k = 0; k < PER_THREAD; k++) {
        int col = first + k * WIDTH + me;
        if (row < rows && first + me < cols) {
            float v = in[row * cols + col]; /* <- here */
            out[row * cols + col] = v * v;
        }
    }
}
