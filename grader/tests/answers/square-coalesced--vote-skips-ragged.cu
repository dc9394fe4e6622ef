// expect: fail
// A warp stops as soon as any lane is past the edge, so the ragged columns are never written.
// rule: the task's rule: out is right for any rows and cols from 1 up.
__global__ void square_coalesced(const float *in, float *out, int rows, int cols)
{
    int row = blockIdx.y * 8 + threadIdx.y;
    for (int k = 0; k < 8; k++) {
        int col = blockIdx.x * 256 + 32 * k + threadIdx.x;
        if (!__all_sync(~0u, row < rows && col < cols))
            break;
        float v = in[row * cols + col];
        out[row * cols + col] = v * v;
    }
}
