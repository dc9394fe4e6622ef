/* Multiply matrices in tiles.
 *
 * c (m x n) = a (m x k) times b (k x n), all stored row by row.
 * A block of 16 x 16 threads has a 16 x 16 square of c; x runs along a row.
 *
 * Graded: c for any m, n and k; no races; no barrier divergence; shared loads; speed.
 * Check:  make check EX=matmul-tiled
 * Stuck?  make hint EX=matmul-tiled */
__global__ void matmul_tiled(const float *a, const float *b, float *c, int m, int n, int k)
{
    /* TODO: walk along k a tile at a time, and add up this thread's element of c. */
}
