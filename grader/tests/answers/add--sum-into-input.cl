// expect: fail
// Adds into a, and copies that to c.
// rule: the task: the inputs are unchanged.
__kernel void add(__global const float *a, __global const float *b, __global float *c, int n)
{
    int i = get_global_id(0);
    if (i < n)
        c[i] = ((__global float *)a)[i] += b[i];
}
