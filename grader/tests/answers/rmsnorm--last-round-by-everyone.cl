// expect: pass
// Every thread makes the last addition for itself, which saves a barrier.
#define EPSILON 1e-5f

__kernel void rmsnorm(__global const float *x, __global const float *weight, __global float *y)
{
    __local float sums[256];
    int me = get_local_id(0);
    x += (size_t)get_group_id(0) * TOTAL;
    y += (size_t)get_group_id(0) * TOTAL;
    float sum = 0.0f;
    for (int i = me; i < TOTAL; i += 256)
        sum += x[i] * x[i];
    sums[me] = sum;
    for (int s = 128; s > 1; s /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < s)
            sums[me] += sums[me + s];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    float scale = rsqrt((sums[0] + sums[1]) / TOTAL + EPSILON);
    for (int i = me; i < TOTAL; i += 256)
        y[i] = x[i] * weight[i] * scale;
}
