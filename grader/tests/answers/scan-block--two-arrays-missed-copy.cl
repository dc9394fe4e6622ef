// expect: fail
// Alternates two arrays, but forgets to copy the sums of threads with no neighbour.
// rule: C99 6.7.8 and J.2: an object that was never set has an indeterminate value.
__kernel void scan_block(__global const int *x, __global int *y, int n)
{
    __local int sums[2][256];
    int me = get_local_id(0);
    int i = get_global_id(0);
    int from = 0;
    sums[0][me] = i < n ? x[i] : 0;
    for (int reach = 1; reach < 256; reach *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me >= reach)
            sums[1 - from][me] = sums[from][me] + sums[from][me - reach];
        from = 1 - from;
    }
    if (i < n)
        y[i] = sums[from][me];
}
