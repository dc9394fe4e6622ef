// expect: fail
// Clamps the loads along k, so the last term counts several times.
// rule: the task: the result is right for every size that it allows.
__kernel void matmul_tiled(__global const float *a, __global const float *b, __global float *c,
                           int m, int n, int k)
{
    __local float ta[16][16], tb[16][16];
    int tx = get_local_id(0), ty = get_local_id(1);
    int col = get_group_id(0) * 16 + tx, row = get_group_id(1) * 16 + ty;
    float sum = 0.0f;
    for (int t = 0; t < k; t += 16) {
        ta[ty][tx] = a[min(row, m - 1) * k + min(t + tx, k - 1)];
        tb[ty][tx] = b[min(t + ty, k - 1) * n + min(col, n - 1)];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < 16; i++)
            sum += ta[ty][i] * tb[i][tx];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}
