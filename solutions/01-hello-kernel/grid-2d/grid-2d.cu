/* Number the seats.
 *
 * Result:  each seat's number and section. One formula, y * width + x, flattens both the table
 *          of threads and the table of blocks.
 * Launch:  exactly one thread for each seat, with x along a row. */
__global__ void grid_2d(int *seat, int *section, int cols)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int i = row * cols + col;

    seat[i] = 1000 * row + col;
    section[i] = blockIdx.y * gridDim.x + blockIdx.x;
}
