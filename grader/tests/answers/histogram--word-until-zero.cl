// expect: fail
// A word's bytes are shifted out until it is 0, so its high zero bytes are not counted.
// rule: the task's rule: bins is exact.
__kernel void histogram(__global const unsigned char *x, __global unsigned int *bins, int n)
{
    __local unsigned counts[256];
    int me = get_local_id(0), first = get_group_id(0) * 4096, end = min(first + 4096, n);
    counts[me] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = first + 4 * me; i < end; i += 1024) {
        if (i + 4 <= end) {
            uint word = *(__global const uint *)(x + i);
            do {
                atomic_inc(&counts[word & 255]);
                word >>= 8;
            } while (word);
        } else {
            for (int j = i; j < end; j++)
                atomic_inc(&counts[x[j]]);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&bins[me], counts[me]);
}
