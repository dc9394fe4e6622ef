// expect: pass
// Treats the matrix as one line, and strides over it with the whole grid.
__kernel void square_coalesced(__global const float *in, __global float *out, int rows, int cols)
{
    size_t group = get_group_id(1) * get_num_groups(0) + get_group_id(0);
    size_t me = get_local_id(1) * 32 + get_local_id(0);
    for (int k = 0; k < 8; k++) {
        size_t i = group * 2048 + k * 256 + me;
        if (i < (size_t)rows * cols)
            out[i] = in[i] * in[i];
    }
}
