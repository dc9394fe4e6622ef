// expect: fail
// The threads' means are averaged, though they cover different numbers of columns.
// rule: the task's rule: the mean is over the row.
__kernel void rmsnorm(__global const float *x, __global const float *weight, __global float *y)
{
    __local float sums[256];
    int me = get_local_id(0);
    x += (size_t)get_group_id(0) * TOTAL;
    y += (size_t)get_group_id(0) * TOTAL;
    float sum = 0.0f;
    int count = 0;
    for (int i = me; i < TOTAL; i += 256, count++)
        sum += x[i] * x[i];
    if (count)
        sum /= count;
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < s)
            sums[me] += sums[me + s];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    float scale = rsqrt(sums[0] / min(TOTAL, 256) + 1e-5f);
    for (int i = me; i < TOTAL; i += 256)
        y[i] = x[i] * weight[i] * scale;
}
