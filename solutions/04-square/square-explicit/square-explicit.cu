/* Square a padded matrix in place.
 *
 * Result:  each row's first `cols` floats are squared; the padding is untouched.
 * Launch:  2-D, with x across the columns and y down the rows, rounded up to whole blocks.
 * Cost:    eight bytes move for each multiplication. */
__global__ void square_explicit(float *x, int rows, int cols, int pitch)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < rows && col < cols)
        x[row * pitch + col] *= x[row * pitch + col];
}
