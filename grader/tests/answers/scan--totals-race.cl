// expect: fail
// A single launch adds the totals while other groups are still writing them.
// rule: OpenCL 1.2, 3.4.3: there is no synchronization between work-groups.
__kernel void scan_tiles(__global const int *x, __global int *y, __global int *totals, int n)
{
    __local unsigned sums[256];
    int me = get_local_id(0);
    int i = get_global_id(0);
    sums[me] = i < n ? x[i] : 0;
    for (int reach = 1; reach < 256; reach *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        unsigned left = me >= reach ? sums[me - reach] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[me] += left;
    }
    if (me == 255)
        totals[get_group_id(0)] = sums[me];
    barrier(CLK_GLOBAL_MEM_FENCE);
    unsigned before = 0;
    for (int g = 0; g < get_group_id(0); g++)
        before += totals[g];
    if (i < n)
        y[i] = before + sums[me];
}

__kernel void add_earlier(__global int *y, __global const int *totals, int n)
{
    int at = get_global_id(0);
    if (get_group_id(0) > 0 && at < n)
        y[at] += (unsigned)totals[get_group_id(0) - 1];
}
