// expect: fail
// Splits a deep k between two layers of groups, which both store to c.
// rule: OpenCL 1.2, 3.3.1: memory is consistent between work-items only at a barrier.
__kernel void matmul_open(__global const float *a, __global const float *b, __global float *c,
                          int m, int n, int k)
{
    __local float ta[64][16], tb[16][64];
    int tx = get_local_id(0), ty = get_local_id(1);
    int left = get_group_id(0) * 64, top = get_group_id(1) * 64;
    float sums[4][4] = {{0.0f}};

    for (int t = 16 * get_group_id(2); t < k; t += 16 * get_num_groups(2)) {
        for (int j = 0; j < 4; j++) {
            int row = top + ty + 16 * j, col = left + tx + 16 * j;
            ta[ty + 16 * j][tx] = row < m && t + tx < k ? a[row * k + t + tx] : 0.0f;
            tb[ty][tx + 16 * j] = t + ty < k && col < n ? b[(t + ty) * n + col] : 0.0f;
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
            int row = top + ty + 16 * r, col = left + tx + 16 * s;
            if (row < m && col < n)
                c[row * n + col] = sums[r][s];
        }
}
