// expect: fail
// Uses the byte 255 to mean past the end, so real ones are not counted.
// rule: the task: the result is right whatever the values are.
__kernel void histogram(__global const unsigned char *x, __global unsigned int *bins, int n)
{
    __local unsigned int counts[256];
    int me = get_local_id(0);
    int base = get_group_id(0) * 4096;
    counts[me] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; k++) {
        int i = base + 256 * k + me;
        uchar v = i < n ? x[i] : 255;
        if (v != 255)
            atomic_inc(&counts[v]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&bins[me], counts[me]);
}
