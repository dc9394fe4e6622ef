/* Matrix product, in tiles.
 *
 * Result:  c (m x n) = a (m x k) times b (k x n).
 * Launch:  a block of TILE x TILE threads for each TILE x TILE square of c.
 * Cost:    each value that a block loads is used TILE times, so global memory sees
 *          1 / TILE of the naive kernel's loads. */
#define TILE 16

__global__ void matmul_tiled(const float *a, const float *b, float *c, int m, int n, int k)
{
    __shared__ float a_tile[TILE][TILE];
    __shared__ float b_tile[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    int col = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;

    float sum = 0.0f;
    for (int start = 0; start < k; start += TILE) {
        /* Zeros pad the edges. A thread outside c still loads for the others. */
        a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0.0f;
        b_tile[y][x] = start + y < k && col < n ? b[(start + y) * n + col] : 0.0f;
        __syncthreads(); /* the tiles are full */
        for (int i = 0; i < TILE; i++)
            sum += a_tile[y][i] * b_tile[i][x];
        __syncthreads(); /* everyone has finished with them */
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}
