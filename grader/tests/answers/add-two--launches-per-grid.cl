// expect: fail
// The host launches once for each gridful, but the kernel already strides over everything.
// rule: the task: the result is right for every size that it allows.
__kernel void add_two(__global float *x, long n)
{
    long step = (long)get_global_size(0);
    for (long i = (long)get_group_id(0) * get_local_size(0) + get_local_id(0); i < n; i += step)
        x[i] += 2.0f;
}
