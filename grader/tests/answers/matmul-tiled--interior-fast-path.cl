// expect: fail
// Inner groups load with no guards, and forget that k may be ragged too.
// rule: the task's rule: none of m, n and k need be a multiple of 16.
__kernel void matmul_tiled(__global const float *a, __global const float *b, __global float *c,
                           int m, int n, int k)
{
    __local float ta[16][16], tb[16][16];
    int tx = get_local_id(0), ty = get_local_id(1);
    int row = get_group_id(1) * 16 + ty, col = get_group_id(0) * 16 + tx;
    float sum = 0.0f;
    bool inner = (get_group_id(1) + 1) * 16 <= m && (get_group_id(0) + 1) * 16 <= n;
    for (int start = 0; start < k; start += 16) {
        if (inner) {
            ta[ty][tx] = a[row * k + start + tx];
            tb[ty][tx] = b[(start + ty) * n + col];
        } else {
            ta[ty][tx] = row < m && start + tx < k ? a[row * k + start + tx] : 0.0f;
            tb[ty][tx] = col < n && start + ty < k ? b[(start + ty) * n + col] : 0.0f;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < 16; i++)
            sum += ta[ty][i] * tb[i][tx];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}
