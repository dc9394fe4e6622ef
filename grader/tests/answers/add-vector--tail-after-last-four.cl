// expect: fail
// The thread with the last whole four does the tail, and below n = 4 there is no such thread.
// rule: the task's rule: c is right for any n from 1 up.
__kernel void add_vector(__global const float *a, __global const float *b, __global float *c, int n)
{
    int i = get_global_id(0), fours = n / 4;
    if (i >= fours)
        return;
    ((__global float4 *)c)[i] = ((__global const float4 *)a)[i] + ((__global const float4 *)b)[i];
    if (i == fours - 1)
        for (int j = 4 * fours; j < n; j++)
            c[j] = a[j] + b[j];
}
