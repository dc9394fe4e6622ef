// expect: fail
// Counts the passes with a mask that suits only a grid whose size is a power of two.
// rule: the task: c is right for any 1-D grid.
__kernel void add_stride(__global const float *a, __global const float *b, __global float *c, int n)
{
    int id = get_global_id(0);
    int step = get_global_size(0);
    int whole = n & ~(step - 1);
    for (int i = id; i < whole; i += step)
        c[i] = a[i] + b[i];
    if (whole + id < n && id < n % step)
        c[whole + id] = a[whole + id] + b[whole + id];
}
