// expect: pass
// Uses Sklansky's network, in which no round writes what it reads.
__kernel void scan_block(__global const int *x, __global int *y, int n)
{
    __local int sums[256];
    int me = get_local_id(0);
    int i = get_global_id(0);
    sums[me] = i < n ? x[i] : 0;
    for (int reach = 1; reach < 256; reach *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me & reach)
            sums[me] += sums[(me & ~(reach - 1)) - 1];
    }
    if (i < n)
        y[i] = sums[me];
}
