// expect: fail
// A plain read of the largest races with the other threads' atomics.
// rule: the task: no race; OpenCL 1.2, 3.3.1.
__kernel void fix_the_race(__global const int *x, __global int *count, __global int *largest,
                           int limit, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int reading = x[i];
    if (reading > limit)
        atomic_add(count, 1);
    if (reading > largest[0])
        atomic_max(largest, reading);
}
