// expect: fail
// Only one of the two arrays has its apron of zeros set.
// rule: the task's rule: no unset value.
__kernel void scan_block(__global const int *x, __global int *y, int n)
{
    __local int sums[2][384];
    int me = get_local_id(0), i = get_global_id(0), now = 0;
    int sum = i < n ? x[i] : 0;
    if (me < 128)
        sums[0][me] = 0;
    for (int reach = 1; reach < 256; reach *= 2, now ^= 1) {
        sums[now][128 + me] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        sum += sums[now][128 + me - reach];
    }
    if (i < n)
        y[i] = sum;
}
