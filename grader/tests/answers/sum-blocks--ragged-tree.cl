// expect: pass
// Folds only the elements that exist, rounding each half up.
__kernel void sum_blocks(__global const float *x, __global float *partial, int n)
{
    __local float sums[256];
    int me = get_local_id(0);
    int i = get_global_id(0);
    int live = min(256, n - (i - me));
    if (me < live)
        sums[me] = x[i];
    while (live > 1) {
        int keep = (live + 1) / 2;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me + keep < live)
            sums[me] += sums[me + keep];
        live = keep;
    }
    if (me == 0)
        partial[get_group_id(0)] = sums[0];
}
