// expect: fail
// The first product sets the sum, so a thread with none brings garbage.
// rule: C99 6.7.8 and J.2: an object that was never set has an indeterminate value.
__kernel void dot_blocks(__global const float *x, __global const float *y, __global float *partial,
                         int n)
{
    __local float sums[256];
    int me = get_local_id(0);
    float sum;
    int first = get_global_id(0);
    if (first < n)
        sum = 0.0f;
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        sum += x[i] * y[i];

    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        partial[get_group_id(0)] = sums[0];
}
