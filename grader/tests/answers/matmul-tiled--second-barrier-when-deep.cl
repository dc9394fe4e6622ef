// expect: fail
// The second barrier is skipped when k is at most 32, though that is two steps.
// rule: OpenCL 1.2, 3.3.1: local memory is consistent between work-items only at a barrier.
__kernel void matmul_tiled(__global const float *a, __global const float *b, __global float *c,
                           int m, int n, int k)
{
    __local float ta[16][16], tb[16][16];
    int tx = get_local_id(0), ty = get_local_id(1);
    int col = get_group_id(0) * 16 + tx, row = get_group_id(1) * 16 + ty;
    float sum = 0.0f;
    for (int s = 0; s < k; s += 16) {
        ta[ty][tx] = row < m && s + tx < k ? a[row * k + s + tx] : 0.0f;
        tb[ty][tx] = col < n && s + ty < k ? b[(s + ty) * n + col] : 0.0f;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < 16; i++)
            sum += ta[ty][i] * tb[i][tx];
        if (k > 32)
            barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}
