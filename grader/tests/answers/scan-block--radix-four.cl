// expect: pass
// Four rounds, each of which adds three earlier sums.
__kernel void scan_block(__global const int *x, __global int *y, int n)
{
    __local int sums[2][256];
    int me = get_local_id(0), i = get_global_id(0), side = 0;
    int v = i < n ? x[i] : 0;
    for (int reach = 1; reach < 256; reach *= 4, side ^= 1) {
        sums[side][me] = v;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int j = 1; j < 4; j++)
            if (me >= j * reach)
                v += sums[side][me - j * reach];
    }
    if (i < n)
        y[i] = v;
}
