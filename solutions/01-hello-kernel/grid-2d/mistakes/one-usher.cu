/* The first thread of each block fills in its whole section.
 * Expect: wrong rule */
__global__ void grid_2d(int *seat, int *section, int cols)
{
    if (threadIdx.x != 0 || threadIdx.y != 0)
        return;
    for (int y = 0; y < blockDim.y; y++)
        for (int x = 0; x < blockDim.x; x++) {
            int row = blockIdx.y * blockDim.y + y, col = blockIdx.x * blockDim.x + x;
            seat[row * cols + col] = 1000 * row + col;
            section[row * cols + col] = blockIdx.y * gridDim.x + blockIdx.x;
        }
}
