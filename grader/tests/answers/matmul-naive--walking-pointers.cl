// expect: pass
// Walks a with a pointer and b with an offset, and never multiplies an index in the loop.
__kernel void matmul_naive(__global const float *a, __global const float *b, __global float *c,
                           int m, int n, int k)
{
    int col = get_group_id(0) * 16 + get_local_id(0), row = get_group_id(1) * 16 + get_local_id(1);
    if (row >= m || col >= n)
        return;
    float sum = 0.0f;
    int at = col;
    for (__global const float *p = a + row * k, *end = p + k; p != end; at += n)
        sum = fma(*p++, b[at], sum);
    c[row * n + col] = sum;
}
