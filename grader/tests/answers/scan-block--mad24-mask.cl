// expect: fail
// mad24 adds the neighbour times 0 or 1, but keeps only 24 bits of it.
// rule: OpenCL 1.2 specification, 6.12.3: mad24 is defined only for 24-bit factors.
__kernel void scan_block(__global const int *x, __global int *y, int n)
{
    __local int sums[256];
    int me = get_local_id(0), i = get_global_id(0);
    int sum = i < n ? x[i] : 0;
    for (int reach = 1; reach < 256; reach *= 2) {
        sums[me] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        sum = mad24(sums[max(me - reach, 0)], (int)(me >= reach), sum);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (i < n)
        y[i] = sum;
}
