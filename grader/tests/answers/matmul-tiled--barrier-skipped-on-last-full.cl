// expect: fail
// The second barrier is skipped before a ragged last tile, which overwrites tiles still in use.
// rule: OpenCL 1.2 specification, 3.3.1: local memory is consistent only at a barrier.
__kernel void matmul_tiled(__global const float *a, __global const float *b, __global float *c,
                           int m, int n, int k)
{
    __local float ta[16][16], tb[16][16];
    int tx = get_local_id(0), ty = get_local_id(1);
    int row = get_group_id(1) * 16 + ty, col = get_group_id(0) * 16 + tx;
    float sum = 0.0f;
    for (int start = 0; start < k; start += 16) {
        ta[ty][tx] = row < m && start + tx < k ? a[row * k + start + tx] : 0.0f;
        tb[ty][tx] = col < n && start + ty < k ? b[(start + ty) * n + col] : 0.0f;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < 16; i++)
            sum += ta[ty][i] * tb[i][tx];
        if (start + 32 <= k)
            barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}
