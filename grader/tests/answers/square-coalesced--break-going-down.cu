// expect: fail
// Counting down, the break leaves before the columns that do exist.
// rule: the task: the result is right for any size from 1 up.
__global__ void square_coalesced(const float *in, float *out, int rows, int cols)
{
    int row = blockIdx.y * 8 + threadIdx.y, first = blockIdx.x * 256 + threadIdx.x;
    if (row >= rows)
        return;
    for (int k = 7; k >= 0; k--) {
        int col = first + 32 * k;
        if (col >= cols)
            break;
        float v = in[row * cols + col];
        out[row * cols + col] = v * v;
    }
}
