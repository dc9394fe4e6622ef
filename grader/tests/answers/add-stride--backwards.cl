// expect: pass
// Walks from the end of the arrays to the start.
__kernel void add_stride(__global const float *a, __global const float *b, __global float *c, int n)
{
    int id = get_global_id(0);
    int step = get_global_size(0);
    for (long i = (long)n - 1 - id; i >= 0; i -= step)
        c[i] = a[i] + b[i];
}
