// expect: pass
// The group scans from the right in unsigned arithmetic, and subtracts from its total.
__kernel void scan_block(__global const int *x, __global int *y, int n)
{
    __local uint sums[257];
    int me = get_local_id(0), i = get_global_id(0);
    uint sum = i < n ? x[i] : 0;
    sums[me] = sum;
    if (me == 0)
        sums[256] = 0;
    for (int reach = 1; reach < 256; reach *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        sum += sums[min(me + reach, 256)];
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[me] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < n)
        y[i] = as_int(sums[0] - sums[me + 1]);
}
