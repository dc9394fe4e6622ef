// expect: pass
// Packs two counts into a word; a group's 4,096 bytes cannot overflow 16 bits.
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
            atomic_add(&counts[x[i] / 2], 1u << 16 * (x[i] % 2));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&bins[me], counts[me / 2] >> 16 * (me % 2) & 0xffff);
}
