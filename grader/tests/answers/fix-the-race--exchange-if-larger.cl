// expect: fail
// Tests atomically and swaps atomically, but as two steps.
// rule: the task: both results are exact, in whatever order the threads run.
__kernel void fix_the_race(__global const int *x, __global int *count, __global int *largest,
                           int limit, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int reading = x[i];
    if (reading > limit)
        atomic_add(count, 1);
    if (reading > atomic_add(largest, 0))
        atomic_xchg(largest, reading);
}
