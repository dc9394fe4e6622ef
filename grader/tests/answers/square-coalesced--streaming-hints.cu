// expect: pass
// Loads and stores with the streaming cache hints.
__global__ void square_coalesced(const float *in, float *out, int rows, int cols)
{
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int first = blockIdx.x * 256;
    int me = threadIdx.x;
    for (int k = 0; k < 8; k++) {
        int col = first + 32 * k + me;
        if (row < rows && col < cols) {
            float v = __ldcs(in + row * cols + col);
            __stcs(out + row * cols + col, v * v);
        }
    }
}
