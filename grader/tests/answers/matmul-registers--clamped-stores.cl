// expect: fail
// Spare rows are clamped to the last row for loading and also for storing, where they write zeros.
// rule: the task's rule: c is right for any sizes; no race.
__kernel void matmul_registers(__global const float *a, __global const float *b, __global float *c,
                               int m, int n, int k)
{
    __local float ta[64][16], tb[16][64];
    int tx = get_local_id(0), ty = get_local_id(1), top = get_group_id(1) * 64,
        left = get_group_id(0) * 64;
    float sums[4][4] = {{0.0f}};
    for (int start = 0; start < k; start += 16) {
        for (int j = 0; j < 64; j += 16) {
            int row = top + ty + j, col = left + tx + j;
            ta[ty + j][tx] = row < m && start + tx < k ? a[row * k + start + tx] : 0.0f;
            tb[ty][tx + j] = col < n && start + ty < k ? b[(start + ty) * n + col] : 0.0f;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < 16; i++)
            for (int r = 0; r < 4; r++)
                for (int s = 0; s < 4; s++)
                    sums[r][s] += ta[ty + 16 * r][i] * tb[i][tx + 16 * s];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int r = 0; r < 4; r++)
        for (int s = 0; s < 4; s++) {
            int row = min(top + ty + 16 * r, m - 1), col = left + tx + 16 * s;
            if (col < n)
                c[row * n + col] = sums[r][s];
        }
}
