// expect: fail
// The staging array has 512 places, and a group may have 1,024 threads.
// rule: the task's rule: c is right for any 1-D grid.
__kernel void add_stride(__global const float *a, __global const float *b, __global float *c, int n)
{
    __local float staged[512];
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
        staged[get_local_id(0)] = a[i];
        c[i] = staged[get_local_id(0)] + b[i];
    }
}
