// expect: pass
// Pairs neighbours first, and leaves the sum in the last slot.
__kernel void sum_blocks(__global const float *x, __global float *partial, int n)
{
    __local float sums[256];
    int me = get_local_id(0);
    int i = get_global_id(0);
    sums[me] = i < n ? x[i] : 0.0f;
    for (int s = 1; s < 256; s <<= 1) {
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        if (((me + 1) & (2 * s - 1)) == 0)
            sums[me] += sums[me - s];
    }
    if (me == 255)
        partial[get_group_id(0)] = sums[me];
}
