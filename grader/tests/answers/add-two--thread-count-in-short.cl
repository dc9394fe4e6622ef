// expect: fail
// Narrows the stride to 16 bits, so large grids add to elements more than once.
// rule: the task: the result is right for every size that it allows.
__kernel void add_two(__global float *x, long n)
{
    ushort step = min(get_global_size(0), (size_t)65535);
    for (long i = (long)get_group_id(0) * get_local_size(0) + get_local_id(0); i < n; i += step)
        x[i] += 2.0f;
}
