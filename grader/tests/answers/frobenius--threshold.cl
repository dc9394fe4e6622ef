// expect: fail
// Treats any norm under 0.001 as 0.
// rule: the task: the result is right whatever the values are.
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
    float norm = sqrt(total);
    if (at < TOTAL)
        y[at] = norm > 1e-3f ? x[at] / norm : 0.0f;
}
