// expect: fail
// The first thread of each row of a block fills in the seats of the others.
// rule: the task: each thread fills in its own seat.
__global__ void grid_2d(int *seat, int *section, int cols)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (threadIdx.x == 0)
        for (int j = col; j < col + blockDim.x; j++) {
            seat[row * cols + j] = 1000 * row + j;
            section[row * cols + j] = blockIdx.y * gridDim.x + blockIdx.x;
        }
}
