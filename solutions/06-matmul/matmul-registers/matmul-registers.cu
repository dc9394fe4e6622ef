/* Matrix product, with a patch of c in each thread's registers.
 *
 * Result:  c (m x n) = a (m x k) times b (k x n).
 * Launch:  a block of TILE x TILE threads for each SPAN x SPAN square of c.
 * Cost:    eight shared loads for 16 multiply-adds. A thread's elements lie TILE apart, so that
 *          neighbouring threads use neighbouring banks and addresses. */
#define TILE 16
#define PATCH 4
#define SPAN (TILE * PATCH)

/* Zeros pad the edges. */
__device__ float element(const float *matrix, int rows, int cols, int row, int col)
{
    return row < rows && col < cols ? matrix[row * cols + col] : 0.0f;
}

__global__ void matmul_registers(const float *a, const float *b, float *c, int m, int n, int k)
{
    __shared__ float a_tile[SPAN][TILE];
    __shared__ float b_tile[TILE][SPAN];
    int x = threadIdx.x, y = threadIdx.y;
    int col = blockIdx.x * SPAN + x, row = blockIdx.y * SPAN + y;

    float sums[PATCH][PATCH] = {{0.0f}};
    for (int start = 0; start < k; start += TILE) {
        for (int p = 0; p < PATCH; p++) {
            a_tile[y + p * TILE][x] = element(a, m, k, row + p * TILE, start + x);
            b_tile[y][x + p * TILE] = element(b, k, n, start + y, col + p * TILE);
        }
        __syncthreads(); /* the tiles are full */
        for (int i = 0; i < TILE; i++) {
            float from_a[PATCH], from_b[PATCH];
            for (int p = 0; p < PATCH; p++) {
                from_a[p] = a_tile[y + p * TILE][i];
                from_b[p] = b_tile[i][x + p * TILE];
            }
            for (int p = 0; p < PATCH; p++)
                for (int q = 0; q < PATCH; q++)
                    sums[p][q] += from_a[p] * from_b[q];
        }
        __syncthreads(); /* everyone has finished with them */
    }
    for (int p = 0; p < PATCH; p++)
        for (int q = 0; q < PATCH; q++)
            if (row + p * TILE < m && col + q * TILE < n)
                c[(row + p * TILE) * n + col + q * TILE] = sums[p][q];
}
