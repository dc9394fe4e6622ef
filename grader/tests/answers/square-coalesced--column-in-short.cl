// expect: fail
// The column is a short, which turns negative in a matrix of more than 32,768 columns.
// rule: the task's rule: out is right for any rows and cols from 1 up.
__kernel void square_coalesced(__global const float *in, __global float *out, int rows, int cols)
{
    int row = get_global_id(1);
    for (int k = 0; k < 8; k++) {
        short col = get_group_id(0) * 256 + 32 * k + get_local_id(0);
        if (row < rows && col < cols) {
            float v = in[row * cols + col];
            out[row * cols + col] = v * v;
        }
    }
}
