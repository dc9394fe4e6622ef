// expect: pass
// A tree of threes, guarded at its ragged edge.
__kernel void sum_blocks(__global const float *x, __global float *partial, int n)
{
    __local float sums[256];
    int me = get_local_id(0);
    int i = get_global_id(0);
    float sum = i < n ? x[i] : 0.0f;
    sums[me] = sum;
    for (int s = 243; s > 0; s /= 3) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < s)
            for (int j = me + s; j < min(3 * s, 256); j += s)
                sums[me] += sums[j];
    }
    if (me == 0)
        partial[get_group_id(0)] = sums[0];
}
