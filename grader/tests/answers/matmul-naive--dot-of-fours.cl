// expect: pass
// Takes four terms at a time with vload4 and dot.
__kernel void matmul_naive(__global const float *a, __global const float *b, __global float *c,
                           int m, int n, int k)
{
    int col = get_global_id(0);
    int row = get_global_id(1);
    if (row >= m || col >= n)
        return;
    float sum = 0.0f;
    int i = 0;
    for (; i + 4 <= k; i += 4) {
        __global const float *p = b + i * n + col;
        sum += dot(vload4(0, a + row * k + i), (float4)(p[0], p[n], p[2 * n], p[3 * n]));
    }
    for (; i < k; i++)
        sum += a[row * k + i] * b[i * n + col];
    c[row * n + col] = sum;
}
