/* Transpose, through a tile in shared memory.
 *
 * Result:  out[c][r] = in[r][c].
 * Launch:  a block of TILE x ROWS threads for each TILE x TILE square of `in`.
 * Cost:    a warp reads along a row of `in` and writes along a row of `out`, so both are
 *          coalesced; the turn is made in the tile. */
#define TILE 32
#define ROWS 8

__global__ void transpose(const float *in, float *out, int rows, int cols)
{
    /* The spare column puts the elements of a column in different banks. */
    __shared__ float tile[TILE][TILE + 1];
    int x = threadIdx.x, y = threadIdx.y;
    int left = blockIdx.x * TILE, top = blockIdx.y * TILE;

    for (int step = 0; step < TILE; step += ROWS) {
        int r = y + step;
        if (top + r < rows && left + x < cols)
            tile[r][x] = in[(top + r) * cols + left + x];
    }
    __syncthreads(); /* each thread writes out what others have read in */
    for (int step = 0; step < TILE; step += ROWS) {
        int c = y + step;
        if (left + c < cols && top + x < rows)
            out[(left + c) * rows + top + x] = tile[x][c];
    }
}
