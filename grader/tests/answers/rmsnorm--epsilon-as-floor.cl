// expect: fail
// Uses epsilon as a floor, not as a term.
// rule: the task: the result is right whatever the values are.
#define EPSILON 1e-5f

__kernel void rmsnorm(__global const float *x, __global const float *weight, __global float *y)
{
    __local float sums[256];
    int me = get_local_id(0);
    size_t base = (size_t)get_group_id(0) * TOTAL;
    float sum = 0.0f;
    for (int i = me; i < TOTAL; i += 256)
        sum += x[base + i] * x[base + i];
    sums[me] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int s = 128; s > 0; s /= 2) {
        if (me < s)
            sums[me] += sums[me + s];
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    float scale = 1.0f / sqrt(fmax(sums[0] / TOTAL, EPSILON));
    for (int j = me; j < TOTAL; j += 256)
        y[base + j] = x[base + j] * weight[j] * scale;
}
