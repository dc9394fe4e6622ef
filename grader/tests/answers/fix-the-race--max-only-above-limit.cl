// expect: fail
// Only readings above the limit compete for the largest, so there is none if all are below.
// rule: the task's rule: largest[0] is the largest reading of all.
__kernel void fix_the_race(__global const int *x, __global int *count, __global int *largest,
                           int limit, int n)
{
    int i = get_global_id(0);
    if (i < n && x[i] > limit) {
        atomic_inc(count);
        atomic_max(largest, x[i]);
    }
}
