// expect: fail
// Threads with no byte return, though each has a bin to clear and to add.
// rule: OpenCL C 1.2, 6.12.8: every work-item of the group must meet the same barrier.
__kernel void histogram(__global const unsigned char *x, __global unsigned int *bins, int n)
{
    __local unsigned int counts[256];
    int me = get_local_id(0);
    int base = get_group_id(0) * 4096;
    if (base + me >= n)
        return;
    counts[me] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; k++) {
        int i = base + 256 * k + me;
        if (i < n)
            atomic_add(&counts[x[i]], 1u);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&bins[me], counts[me]);
}
