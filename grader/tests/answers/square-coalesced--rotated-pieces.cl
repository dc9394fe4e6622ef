// expect: pass
// Each warp starts at a different one of its eight pieces.
__kernel void square_coalesced(__global const float *in, __global float *out, int rows, int cols)
{
    int row = get_group_id(1) * 8 + get_local_id(1),
        first = get_group_id(0) * 256 + get_local_id(0);
    if (row >= rows)
        return;
    for (int k = 0; k < 8; k++) {
        int col = first + 32 * ((k + row) & 7);
        if (col < cols) {
            float v = in[row * cols + col];
            out[row * cols + col] = v * v;
        }
    }
}
