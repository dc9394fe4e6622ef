// expect: fail
// Keeps the offset into b in 16 bits.
// rule: the task: the result is right for every size that it allows.
__kernel void matmul_naive(__global const float *a, __global const float *b, __global float *c,
                           int m, int n, int k)
{
    int col = get_global_id(0);
    int row = get_global_id(1);
    if (row >= m || col >= n)
        return;
    float sum = 0.0f;
    ushort at = col;
    for (int i = 0; i < k; i++, at += n)
        sum += a[row * k + i] * b[at];
    c[row * n + col] = sum;
}
