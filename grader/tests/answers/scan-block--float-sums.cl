// expect: fail
// Keeps the sums in floats, which are not exact past 2^24.
// rule: the task: the result is right whatever the values are.
__kernel void scan_block(__global const int *x, __global int *y, int n)
{
    __local float sums[256];
    int me = get_local_id(0);
    int i = get_global_id(0);
    sums[me] = i < n ? x[i] : 0;
    for (int reach = 1; reach < 256; reach *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        float left = me >= reach ? sums[me - reach] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[me] += left;
    }
    if (i < n)
        y[i] = sums[me];
}
