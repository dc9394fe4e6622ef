// expect: pass
// A small view type with a call operator stands for each matrix.
__global__ void matmul_naive(const float *a, const float *b, float *c, int m, int n, int k)
{
    struct View {
        const float *data;
        int width;
        __device__ const float &operator()(int r, int s) const
        {
            return data[(size_t)r * width + s];
        }
    };
    const View left{a, k}, right{b, n};
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * 16 + ty, col = blockIdx.x * 16 + tx;
    if (row < m and col < n) {
        float sum{};
        for (int i = k; i--;)
            sum += left(row, i) * right(i, col);
        c[row * n + col] = sum;
    }
}
