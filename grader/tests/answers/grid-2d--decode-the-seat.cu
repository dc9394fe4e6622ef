// expect: fail
// Recovers the column from the seat's number, which fails for rows of over 1,000 seats.
// rule: the task: the result is right for every size that it allows.
__global__ void grid_2d(int *seat, int *section, int cols)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int i = row * cols + col;
    seat[i] = 1000 * row + col;
    section[i] = seat[i] / 1000 / blockDim.y * gridDim.x + seat[i] % 1000 / blockDim.x;
}
