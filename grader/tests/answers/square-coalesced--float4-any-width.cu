// expect: fail
// Uses float4 wherever four columns remain, though rows need not start aligned.
// rule: CUDA programming guide, Device Memory Accesses: words must be naturally aligned.
__global__ void square_coalesced(const float *in, float *out, int rows, int cols)
{
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int first = blockIdx.x * 256;
    int me = threadIdx.x;
    if (row >= rows)
        return;
    for (int k = 0; k < 2; k++) {
        int col = first + 128 * k + 4 * me;
        int i = row * cols + col;
        if (col + 4 <= cols) {
            float4 v = *(const float4 *)(in + i);
            *(float4 *)(out + i) = make_float4(v.x * v.x, v.y * v.y, v.z * v.z, v.w * v.w);
        } else {
            for (int j = 0; col + j < cols; j++)
                out[i + j] = in[i + j] * in[i + j];
        }
    }
}
