// expect: fail
// All eight loads come first, with no guard on the column.
// rule: the task: nothing outside the arrays is touched.
__global__ void square_coalesced(const float *in, float *out, int rows, int cols)
{
    int row = blockIdx.y * 8 + threadIdx.y, first = blockIdx.x * 256 + threadIdx.x;
    if (row >= rows)
        return;
    float v[8];
    for (int k = 0; k < 8; k++)
        v[k] = __ldcs(in + row * cols + first + 32 * k);
    for (int k = 0; k < 8; k++)
        if (first + 32 * k < cols)
            out[row * cols + first + 32 * k] = v[k] * v[k];
}
