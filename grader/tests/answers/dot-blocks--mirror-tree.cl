// expect: pass
// Each round folds the array about its middle.
__kernel void dot_blocks(__global const float *x, __global const float *y, __global float *partial,
                         int n)
{
    __local float sums[256];
    int me = get_local_id(0);
    float sum = 0.0f;
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        sum += x[i] * y[i];
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < s)
            sums[me] += sums[2 * s - 1 - me];
    }
    if (me == 0)
        partial[get_group_id(0)] = sums[0];
}
