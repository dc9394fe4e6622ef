// expect: fail
// Launches a group for each row along y, where only 65,535 are allowed.
// rule: the task: the result is right for every size that it allows.
__global__ void square_explicit(float *x, int rows, int cols, int pitch)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    for (int row = blockIdx.y * blockDim.y + threadIdx.y; row < rows; row += gridDim.y * blockDim.y)
        if (col < cols)
            x[row * pitch + col] *= x[row * pitch + col];
}
