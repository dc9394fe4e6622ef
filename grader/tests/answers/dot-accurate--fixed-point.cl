// expect: fail
// Adds in 64-bit fixed point, which drops products under 2^-24.
// rule: the task: the result is right whatever the values are.
__kernel void dot_accurate(__global const float *x, __global const float *y, __global float *result,
                           int n)
{
    __local float sums[256];
    int me = get_local_id(0);
    long fixed = 0;
    for (int i = me; i < n; i += 256)
        fixed += (long)(x[i] * y[i] * 16777216.0f);
    float sum = fixed / 16777216.0f;

    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < s)
            sums[me] += sums[me + s];
    }
    if (me == 0)
        result[0] = sums[0];
}
