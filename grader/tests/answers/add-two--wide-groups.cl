// expect: pass
// Uses groups of 1,024, and fma for the addition.
__kernel void add_two(__global float *x, long n)
{
    long step = (long)get_global_size(0);
    for (long i = (long)get_group_id(0) * get_local_size(0) + get_local_id(0); i < n; i += step)
        x[i] = fma(x[i], 1.0f, 2.0f);
}
