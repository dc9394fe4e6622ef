// expect: fail
// Working from both ends misses the middle of an odd n.
// rule: the task: the result is right for any size from 1 up.
__kernel void add_stride(__global const float *a, __global const float *b, __global float *c, int n)
{
    for (int i = get_global_id(0); i < n / 2; i += get_global_size(0)) {
        int j = n - 1 - i;
        c[i] = a[i] + b[i];
        c[j] = a[j] + b[j];
    }
}
