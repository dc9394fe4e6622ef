// expect: pass
// The group's 256 threads lie along one row, and walk down its eight rows.
__kernel void square_coalesced(__global const float *in, __global float *out, int rows, int cols)
{
    int col = get_group_id(0) * 256 + get_local_id(1) * 32 + get_local_id(0);
    int top = get_group_id(1) * 8;
    if (col < cols)
        for (int row = min(top + 8, rows); row-- > top;) {
            float v = in[row * cols + col];
            out[row * cols + col] = v * v;
        }
}
