// expect: fail
// A vector comparison gives -1 for true, so the count goes down.
// rule: OpenCL 1.2 specification, 6.3: relational operators on vectors return -1 for true.
__kernel void fix_the_race(__global const int *x, __global int *count, __global int *largest,
                           int limit, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    int2 above = (int2)(x[i], x[i]) > (int2)(limit, INT_MIN);
    atomic_add(count, above.x);
    atomic_max(largest, x[i]);
}
