// expect: fail
// Thread 0 publishes the local count without waiting for the others.
// rule: OpenCL 1.2, 3.3.1: local memory is consistent between work-items only at a barrier.
__kernel void fix_the_race(__global const int *x, __global int *count, __global int *largest,
                           int limit, int n)
{
    __local int above;
    int i = get_global_id(0);
    if (get_local_id(0) == 0)
        above = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < n) {
        if (x[i] > limit)
            atomic_inc(&above);
        atomic_max(largest, x[i]);
    }
    if (get_local_id(0) == 0)
        atomic_add(count, atomic_xchg(&above, 0));
}
