// expect: fail
// Multiplies by the reciprocal root, and 0 times infinity is not 0.
// rule: the task: if the norm is 0, y is all zeros.
__kernel void sum_squares(__global const float *x, __global float *partial)
{
    __local float sums[256];
    int me = get_local_id(0);
    float sum = 0.0f;
    for (int i = get_global_id(0); i < TOTAL; i += 8 * 256)
        sum += x[i] * x[i];
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        partial[get_group_id(0)] = sums[0];
}

__kernel void divide(__global const float *x, __global const float *partial, __global float *y)
{
    int at = get_global_id(0);
    float total = 0.0f;
    for (int g = 0; g < 8; g++)
        total += partial[g];
    if (at < TOTAL)
        y[at] = x[at] * rsqrt(total);
}
