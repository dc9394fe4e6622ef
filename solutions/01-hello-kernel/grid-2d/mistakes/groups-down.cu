/* A row of blocks is gridDim.x long, not gridDim.y.
 * Expect: wrong mismatch */
__global__ void grid_2d(int *seat, int *section, int cols)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int i = row * cols + col;

    seat[i] = 1000 * row + col;
    section[i] = blockIdx.y * gridDim.y + blockIdx.x;
}
