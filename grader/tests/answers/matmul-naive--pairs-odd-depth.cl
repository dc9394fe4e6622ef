// expect: fail
// Products are taken in pairs, and an odd k reads one row past b, though it multiplies it by 0.
// rule: the task's rule: no access out of bounds.
__kernel void matmul_naive(__global const float *a, __global const float *b, __global float *c,
                           int m, int n, int k)
{
    int tx = get_local_id(0), ty = get_local_id(1);
    int row = get_group_id(1) * 16 + ty, col = get_group_id(0) * 16 + tx;
    if (row >= m || col >= n)
        return;
    float sum = 0.0f;
    for (int i = 0; i < k; i += 2) {
        float2 p = (float2)(a[row * k + i], i + 1 < k ? a[row * k + i + 1] : 0.0f);
        sum += dot(p, (float2)(b[i * n + col], b[(i + 1) * n + col]));
    }
    c[row * n + col] = sum;
}
