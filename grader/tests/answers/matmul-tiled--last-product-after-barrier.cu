// expect: fail
// The last product is made after the barrier that frees the tiles.
// rule: CUDA programming guide, Synchronization Functions: sharing memory needs a barrier.
__global__ void matmul_tiled(const float *a, const float *b, float *c, int m, int n, int k)
{
    __shared__ float ta[16][16], tb[16][16];
    int tx = threadIdx.x, ty = threadIdx.y;
    int col = blockIdx.x * 16 + tx, row = blockIdx.y * 16 + ty;
    float sum = 0.0f;
    for (int s = 0; s < k; s += 16) {
        ta[ty][tx] = row < m && s + tx < k ? a[row * k + s + tx] : 0.0f;
        tb[ty][tx] = col < n && s + ty < k ? b[(s + ty) * n + col] : 0.0f;
        __syncthreads();
        for (int i = 0; i < 15; i++)
            sum += ta[ty][i] * tb[i][tx];
        __syncthreads();
        sum += ta[ty][15] * tb[15][tx];
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}
