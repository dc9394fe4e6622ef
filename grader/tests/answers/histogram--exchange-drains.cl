// expect: pass
// Each count is drained by an exchange, and bytes come in as uchar16s.
__kernel void histogram(__global const unsigned char *x, __global unsigned int *bins, int n)
{
    __local unsigned counts[256];
    int me = get_local_id(0), first = get_group_id(0) * 4096, end = min(first + 4096, n);
    counts[me] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    int i = first + 16 * me;
    if (i + 16 <= end) {
        uchar bytes[16];
        vstore16(vload16(0, x + i), 0, bytes);
        for (int j = 0; j < 16; j++)
            atomic_inc(&counts[bytes[j]]);
    } else {
        for (; i < end; i++)
            atomic_inc(&counts[x[i]]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&bins[me], atomic_xchg(&counts[me], 0));
}
