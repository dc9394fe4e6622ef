// expect: pass
// Leaves the last row's padding at home.
__kernel void square_explicit(__global float *x, int rows, int cols, int pitch)
{
    int col = get_global_id(0);
    for (int row = get_global_id(1); row < rows; row += get_global_size(1))
        if (col < cols)
            x[row * pitch + col] *= x[row * pitch + col];
}
