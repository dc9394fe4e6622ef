// expect: fail
// A sum of zero is not stored, so garbage stays in partial.
// rule: the task's rule: a group with no elements stores 0.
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
            sums[me] += sums[me + s];
    }
    if (me == 0 && sums[0] != 0.0f)
        partial[get_group_id(0)] = sums[0];
}
