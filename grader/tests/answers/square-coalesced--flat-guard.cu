// expect: fail
// Guards the flat index only, so spare columns redo the next row's elements.
// rule: CUDA programming guide, Memory Fence Functions: unordered accesses are undefined.
__global__ void square_coalesced(const float *in, float *out, int rows, int cols)
{
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int first = blockIdx.x * 256;
    int me = threadIdx.x;
    for (int k = 0; k < 8; k++) {
        int col = first + 32 * k + me;
        if (row * cols + col < rows * cols) {
            float v = in[row * cols + col];
            out[row * cols + col] = v * v;
        }
    }
}
