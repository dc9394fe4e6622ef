// expect: fail
// mad24 is handed the width, which may need more than 24 bits.
// rule: OpenCL 1.2, 6.12.3: the factors of mad24 must fit in 24 bits.
__kernel void square_coalesced(__global const float *in, __global float *out, int rows, int cols)
{
    int row = get_group_id(1) * 8 + get_local_id(1),
        first = get_group_id(0) * 256 + get_local_id(0);
    if (row >= rows)
        return;
    for (int k = 0; k < 8; k++) {
        int col = first + 32 * k;
        if (col < cols) {
            float v = in[mad24(row, cols, col)];
            out[mad24(row, cols, col)] = v * v;
        }
    }
}
