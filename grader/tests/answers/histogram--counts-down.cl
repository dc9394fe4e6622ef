// expect: pass
// Counts downwards from zero, and subtracts the wrapped result.
__kernel void histogram(__global const unsigned char *x, __global unsigned int *bins, int n)
{
    __local unsigned int counts[256];
    int me = get_local_id(0), base = get_group_id(0) * 4096;
    counts[me] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = base + me; i < min(n, base + 4096); i += 256)
        atomic_dec(&counts[x[i]]);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_sub(&bins[me], counts[me]);
}
