// expect: fail
// The group's number is kept in 16 bits, and wraps once n passes 2^24.
// rule: the task's rule: c is right for any n from 1 up.
__kernel void add(__global const float *a, __global const float *b, __global float *c, int n)
{
    ushort group = get_group_id(0);
    int i = group * 256 + get_local_id(0);
    if (i < n)
        c[i] = a[i] + b[i];
}
