// expect: fail
// Negating the lowest int overflows, and it then wins the minimum.
// rule: C99 6.5p5: signed overflow is undefined.
__kernel void fix_the_race(__global const int *x, __global int *count, __global int *largest,
                           int limit, int n)
{
    __local int least;
    int i = get_global_id(0);
    if (get_local_id(0) == 0)
        least = INT_MAX;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < n) {
        if (x[i] > limit)
            atomic_inc(count);
        atomic_min(&least, -x[i]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        atomic_max(largest, -least);
}
