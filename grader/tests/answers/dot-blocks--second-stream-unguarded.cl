// expect: fail
// Two accumulators take pairs of strides, and an odd last stride is dropped.
// rule: the task: the result is right for any size from 1 up.
__kernel void dot_blocks(__global const float *x, __global const float *y, __global float *partial,
                         int n)
{
    __local float sums[256];
    int me = get_local_id(0);
    int step = get_global_size(0);
    float even = 0.0f, odd = 0.0f;
    for (int i = get_global_id(0); i + step < n; i += 2 * step) {
        even += x[i] * y[i];
        odd += x[i + step] * y[i + step];
    }
    float sum = even + odd;
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        partial[get_group_id(0)] = sums[0];
}
