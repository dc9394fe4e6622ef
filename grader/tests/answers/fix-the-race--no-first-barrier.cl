// expect: fail
// The threads begin before thread 0 has set the local results.
// rule: OpenCL 1.2, 3.3.1: memory is consistent between work-items only at a barrier.
__kernel void fix_the_race(__global const int *x, __global int *count, __global int *largest,
                           int limit, int n)
{
    __local int above, best;
    int me = get_local_id(0);
    int i = get_global_id(0);
    if (me == 0) {
        above = 0;
        best = -2147483647 - 1;
    }
    if (i < n) {
        if (x[i] > limit)
            atomic_add(&above, 1);
        atomic_max(&best, x[i]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me == 0) {
        atomic_add(count, above);
        atomic_max(largest, best);
    }
}
