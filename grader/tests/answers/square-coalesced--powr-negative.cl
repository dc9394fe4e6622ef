// expect: fail
// Squares with powr, which is defined only for numbers that are not negative.
// rule: OpenCL C 1.2, 6.12.2: powr needs x >= 0.
__kernel void square_coalesced(__global const float *in, __global float *out, int rows, int cols)
{
    int row = get_global_id(1);
    int first = get_group_id(0) * 256;
    int me = get_local_id(0);
    for (int k = 0; k < 8; k++) {
        int col = first + 32 * k + me;
        if (row < rows && col < cols) {
            float v = in[row * cols + col];
            out[row * cols + col] = powr(v, 2.0f);
        }
    }
}
