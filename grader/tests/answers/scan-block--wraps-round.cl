// expect: fail
// The index is wrapped instead of guarded, so early threads add late sums.
// rule: the task: y is the inclusive scan of each group.
__kernel void scan_block(__global const int *x, __global int *y, int n)
{
    __local int sums[2][256];
    int me = get_local_id(0), i = get_global_id(0), side = 0;
    int v = i < n ? x[i] : 0;
    for (int reach = 1; reach < 256; reach *= 2, side ^= 1) {
        sums[side][me] = v;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me > 0)
            v += sums[side][(me - reach) & 255];
    }
    if (i < n)
        y[i] = v;
}
