// expect: pass
// Keeps both tiles in one flat array, and puts the second barrier at the top of the loop.
__kernel void matmul_tiled(__global const float *a, __global const float *b, __global float *c,
                           int m, int n, int k)
{
    __local float both[512];
    int tx = get_local_id(0), ty = get_local_id(1);
    int col = get_group_id(0) * 16 + tx, row = get_group_id(1) * 16 + ty;
    float sum = 0.0f;
    for (int t = 0; t < k; t += 16) {
        if (t > 0)
            barrier(CLK_LOCAL_MEM_FENCE);
        both[16 * ty + tx] = row < m && t + tx < k ? a[row * k + t + tx] : 0.0f;
        both[256 + 16 * ty + tx] = t + ty < k && col < n ? b[(t + ty) * n + col] : 0.0f;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < 16; i++)
            sum += both[16 * ty + i] * both[256 + 16 * i + tx];
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}
