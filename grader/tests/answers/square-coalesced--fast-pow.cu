// expect: fail
// Squares with __powf, which goes through a logarithm and gives NaN for negatives.
// rule: CUDA programming guide, Intrinsic Functions: __powf(x, y) is exp2f(y * __log2f(x)).
__global__ void square_coalesced(const float *in, float *out, int rows, int cols)
{
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int first = blockIdx.x * 256;
    int me = threadIdx.x;
    for (int k = 0; k < 8; k++) {
        int col = first + 32 * k + me;
        if (row < rows && col < cols) {
            float v = in[row * cols + col];
            out[row * cols + col] = __powf(v, 2.0f);
        }
    }
}
