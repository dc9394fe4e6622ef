// expect: fail
// Takes an unguarded path when the group's first column plus 255 is at most cols.
// rule: the task: no access outside the arrays.
__kernel void square_coalesced(__global const float *in, __global float *out, int rows, int cols)
{
    int row = get_global_id(1);
    int first = get_group_id(0) * 256;
    int me = get_local_id(0);
    for (int k = 0; k < 8; k++) {
        int col = first + 32 * k + me;
        if (row < rows && (first + 255 <= cols || col < cols)) {
            float v = in[row * cols + col];
            out[row * cols + col] = v * v;
        }
    }
}
