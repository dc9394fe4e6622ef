/* Square a matrix, eight elements to a thread.
 *
 * Result:  out = in * in, element by element.
 * Change:  a thread's elements are a warp's width apart, so each pass covers 32 neighbours.
 * Launch:  blocks of 32 x 8 threads, each for 256 columns of 8 rows.
 * Cost:    four sectors a request, which is the least that 32 floats can take. */
#define WIDTH 32     /* threads across a block */
#define PER_THREAD 8 /* elements */

__global__ void square_coalesced(const float *in, float *out, int rows, int cols)
{
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int first = blockIdx.x * WIDTH * PER_THREAD; /* the block's first column */
    int me = threadIdx.x;
    for (int k = 0; k < PER_THREAD; k++) {
        int col = first + k * WIDTH + me;
        if (row < rows && col < cols) {
            float v = in[row * cols + col];
            out[row * cols + col] = v * v;
        }
    }
}
