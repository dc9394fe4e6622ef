// expect: fail
// Guards with the pitch, so padding within the last group is squared too.
// rule: the task: the padding is unchanged.
__kernel void square_explicit(__global float *x, int rows, int cols, int pitch)
{
    int col = get_global_id(0);
    for (int row = get_global_id(1); row < rows; row += get_global_size(1))
        if (col < pitch)
            x[row * pitch + col] *= x[row * pitch + col];
}
