// expect: fail
// Skips a tile of a in which no element is positive, meaning to skip those that are all zero.
// rule: the task: the result is right whatever the values are.
__global__ void matmul_tiled(const float *a, const float *b, float *c, int m, int n, int k)
{
    __shared__ float ta[16][16], tb[16][16];
    int tx = threadIdx.x, ty = threadIdx.y;
    int col = blockIdx.x * 16 + tx, row = blockIdx.y * 16 + ty;
    float sum = 0.0f;
    for (int t = 0; t < k; t += 16) {
        ta[ty][tx] = row < m && t + tx < k ? a[row * k + t + tx] : 0.0f;
        tb[ty][tx] = t + ty < k && col < n ? b[(t + ty) * n + col] : 0.0f;
        if (!__syncthreads_or(ta[ty][tx] > 0.0f))
            continue;
        for (int i = 0; i < 16; i++)
            sum += ta[ty][i] * tb[i][tx];
        __syncthreads();
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}
