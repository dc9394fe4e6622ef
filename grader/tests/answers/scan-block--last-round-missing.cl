// expect: fail
// Stops when the reach passes the elements left, but counts those modulo the group.
// rule: the task: the result is right for every size that it allows.
__kernel void scan_block(__global const int *x, __global int *y, int n)
{
    __local int sums[256];
    int me = get_local_id(0);
    int i = get_global_id(0);
    sums[me] = i < n ? x[i] : 0;
    for (int reach = 1; reach < (n % 256 && n > 256 ? n % 256 : 256); reach *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        int left = me >= reach ? sums[me - reach] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[me] += left;
    }
    if (i < n)
        y[i] = sums[me];
}
