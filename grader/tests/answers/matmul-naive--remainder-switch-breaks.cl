// expect: fail
// The switch for the remainder has breaks, so it adds one term of up to three.
// rule: the task: the result is right for any size from 1 up.
#define TERM(j) (a[row * k + (j)] * b[(j)*n + col])

__kernel void matmul_naive(__global const float *a, __global const float *b, __global float *c,
                           int m, int n, int k)
{
    int col = get_group_id(0) * 16 + get_local_id(0), row = get_group_id(1) * 16 + get_local_id(1);
    if (row >= m || col >= n)
        return;
    float sum = 0.0f;
    int i = 0;
    for (; i + 4 <= k; i += 4)
        sum += TERM(i) + TERM(i + 1) + TERM(i + 2) + TERM(i + 3);
    switch (k - i) {
    case 3:
        sum += TERM(i + 2);
        break;
    case 2:
        sum += TERM(i + 1);
        break;
    case 1:
        sum += TERM(i);
    }
    c[row * n + col] = sum;
}
