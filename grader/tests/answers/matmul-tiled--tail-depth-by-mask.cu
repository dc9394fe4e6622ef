// expect: fail
// The last step is k & 15 deep, which is 0 for a whole tile.
// rule: the task: the result is right for any size from 1 up.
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
        int depth = s + 16 < k ? 16 : k & 15;
        for (int i = 0; i < depth; i++)
            sum += ta[ty][i] * tb[i][tx];
        __syncthreads();
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}
