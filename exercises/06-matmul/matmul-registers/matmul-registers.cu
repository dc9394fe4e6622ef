/* Multiply matrices in registers.
 *
 * c (m x n) = a (m x k) times b (k x n), all stored row by row.
 * A block of 16 x 16 threads has a 64 x 64 square of c; x runs along a row.
 *
 * Graded: c for any m, n and k; no races; no barrier divergence; speed.
 * Check:  make check EX=matmul-registers
 * Stuck?  make hint EX=matmul-registers */
__global__ void matmul_registers(const float *a, const float *b, float *c, int m, int n, int k)
{
    /* TODO: walk along k a tile at a time, and add up this thread's 16 elements of c. */
}
