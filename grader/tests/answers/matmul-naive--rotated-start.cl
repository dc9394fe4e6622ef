// expect: pass
// Each row starts its dot product at a different place, and wraps round.
__kernel void matmul_naive(__global const float *a, __global const float *b, __global float *c,
                           int m, int n, int k)
{
    int tx = get_local_id(0), ty = get_local_id(1);
    int row = get_group_id(1) * 16 + ty, col = get_group_id(0) * 16 + tx;
    if (row >= m || col >= n)
        return;
    float sum = 0.0f;
    int first = row % k, i = first;
    do {
        sum = fma(a[row * k + i], b[i * n + col], sum);
        if (++i == k)
            i = 0;
    } while (i != first);
    c[row * n + col] = sum;
}
