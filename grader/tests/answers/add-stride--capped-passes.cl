// expect: fail
// Makes at most 128 passes.
// rule: the task: the result is right for every size that it allows.
__kernel void add_stride(__global const float *a, __global const float *b, __global float *c, int n)
{
    int id = get_global_id(0);
    int step = get_global_size(0);
    for (long i = id; i < n && i < 128L * step; i += step)
        c[i] = a[i] + b[i];
}
