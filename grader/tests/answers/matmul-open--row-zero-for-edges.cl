// expect: pass
// Rows and columns past the end read row or column 0, and are never stored.
__kernel void matmul_open(__global const float *a, __global const float *b, __global float *c,
                          int m, int n, int k)
{
    __local float ta[64][16], tb[16][64];
    int tx = get_local_id(0), ty = get_local_id(1);
    int left = get_group_id(0) * 64, top = get_group_id(1) * 64;
    float sums[4][4] = {{0.0f}};

    for (int t = 0; t < k; t += 16) {
        for (int j = 0; j < 4; j++) {
            int row = top + ty + 16 * j, col = left + tx + 16 * j;
            ta[ty + 16 * j][tx] = t + tx < k ? a[(row < m ? row : 0) * k + t + tx] : 0.0f;
            tb[ty][tx + 16 * j] = t + ty < k ? b[(t + ty) * n + (col < n ? col : 0)] : 0.0f;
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
