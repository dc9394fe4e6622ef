// expect: fail
// The group's count is masked to 12 bits, one too few for 4,096 equal bytes.
// rule: the task's rule: the bytes may be all the same.
__kernel void histogram(__global const unsigned char *x, __global unsigned int *bins, int n)
{
    __local unsigned counts[256];
    int me = get_local_id(0), first = get_group_id(0) * 4096, end = min(first + 4096, n);
    counts[me] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = first + me; i < end; i += 256)
        atomic_inc(&counts[x[i]]);
    barrier(CLK_LOCAL_MEM_FENCE);
    uint packed = me << 12 | (counts[me] & 0xfff);
    atomic_add(&bins[packed >> 12], packed & 0xfff);
}
