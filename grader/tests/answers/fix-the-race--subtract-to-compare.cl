// expect: fail
// Compares by subtracting, which overflows for readings far from the limit.
// rule: C99 6.5/5: signed overflow is undefined.
__kernel void fix_the_race(__global const int *x, __global int *count, __global int *largest,
                           int limit, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int reading = x[i];
    if (reading - limit > 0)
        atomic_add(count, 1);
    atomic_max(largest, reading);
}
