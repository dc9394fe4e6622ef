// expect: pass
// Each thread walks the tile from its own diagonal, as in Cannon's algorithm.
__kernel void matmul_tiled(__global const float *a, __global const float *b, __global float *c,
                           int m, int n, int k)
{
    __local float ta[16][16], tb[16][16];
    int tx = get_local_id(0), ty = get_local_id(1);
    int row = get_group_id(1) * 16 + ty, col = get_group_id(0) * 16 + tx;
    float sum = 0.0f;
    for (int start = (k - 1) / 16 * 16; start >= 0; start -= 16) {
        ta[ty][tx] = row < m && start + tx < k ? a[row * k + start + tx] : 0.0f;
        tb[ty][tx] = col < n && start + ty < k ? b[(start + ty) * n + col] : 0.0f;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int step = 0; step < 16; step++) {
            int i = (step + tx + ty) & 15;
            sum += ta[ty][i] * tb[i][tx];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}
