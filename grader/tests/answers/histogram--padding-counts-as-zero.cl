// expect: fail
// Bytes past the end are counted as zeros.
// rule: the task: bins is exact, however the bytes are spread.
__kernel void histogram(__global const unsigned char *x, __global unsigned int *bins, int n)
{
    __local unsigned int counts[256];
    int me = get_local_id(0), base = get_group_id(0) * 4096;
    counts[me] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = base + me; i < base + 4096; i += 256)
        atomic_add(&counts[i < n ? x[i] : 0], 1u);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&bins[me], counts[me]);
}
