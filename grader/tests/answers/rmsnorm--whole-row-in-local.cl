// expect: fail
// The row is kept in local memory, which a long one does not fit.
// rule: the task: a row may be too long for local memory.
#define EPSILON 1e-5f

__kernel void rmsnorm(__global const float *x, __global const float *weight, __global float *y)
{
    __local float row[TOTAL];
    __local float sums[256];
    int me = get_local_id(0);
    x += (size_t)get_group_id(0) * TOTAL;
    y += (size_t)get_group_id(0) * TOTAL;
    float sum = 0.0f;
    for (int i = me; i < TOTAL; i += 256) {
        row[i] = x[i];
        sum += row[i] * row[i];
    }
    sums[me] = sum;
    for (int s = 128; s > 0; s /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < s)
            sums[me] += sums[me + s];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    float scale = rsqrt(sums[0] / TOTAL + EPSILON);
    for (int i = me; i < TOTAL; i += 256)
        y[i] = row[i] * weight[i] * scale;
}
