// expect: fail
// Adds the group's counts to the bins without an atomic.
// rule: OpenCL 1.2, 3.3.1: memory is consistent between work-items only at a barrier.
__kernel void histogram(__global const unsigned char *x, __global unsigned int *bins, int n)
{
    __local unsigned int counts[256];
    int me = get_local_id(0);
    int base = get_group_id(0) * 4096;
    counts[me] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; k++) {
        int i = base + 256 * k + me;
        if (i < n)
            atomic_add(&counts[x[i]], 1u);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    bins[me] += counts[me];
}
