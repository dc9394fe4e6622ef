// expect: pass
// One thread adds n, and every reading that is not above the limit takes one away.
__kernel void fix_the_race(__global const int *x, __global int *count, __global int *largest,
                           int limit, int n)
{
    int i = get_global_id(0);
    if (i == 0)
        atomic_add(count, n);
    if (i < n) {
        if (x[i] <= limit)
            atomic_dec(count);
        atomic_max(largest, x[i]);
    }
}
